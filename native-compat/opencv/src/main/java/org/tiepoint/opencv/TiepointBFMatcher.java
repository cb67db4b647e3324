package org.tiepoint.opencv;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.BFMatcher;
import org.tiepoint.compat.internal.Contract;
import org.tiepoint.compat.internal.Norms;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/**
 * A drop-in for {@code BFMatcher}: the same exact matches. Safe from any thread. docs/migrating.md
 * lists the deliberate differences.
 *
 * <p>No native matcher stands behind it, so every inherited method is overridden.
 */
public final class TiepointBFMatcher extends BFMatcher {
  private final Contract<Mat> contract;
  private final Map<Integer, BFMatcher> twins = new HashMap<>();

  private TiepointBFMatcher(Contract<Mat> contract) {
    super(0L);
    this.contract = contract;
  }

  /** In the L2 norm, with no cross-check. */
  public static TiepointBFMatcher create() {
    return create(Norms.L2);
  }

  /** In one of the norms L1, L2, L2SQR, HAMMING and HAMMING2. */
  public static TiepointBFMatcher create(int normType) {
    return create(normType, false);
  }

  /** With cross-check, a match is kept only if each side is the other's nearest. */
  public static TiepointBFMatcher create(int normType, boolean crossCheck) {
    return new TiepointBFMatcher(Contract.bruteForce(OpenCvBinding.INSTANCE, normType, crossCheck));
  }

  /** By {@code DescriptorMatcher}'s names. Every name searches exactly. */
  public static TiepointBFMatcher create(String matcherName) {
    return new TiepointBFMatcher(Contract.bruteForce(OpenCvBinding.INSTANCE, matcherName));
  }

  /** Keeps the matches with {@code best < ratio * second}, and those that have no rival. */
  public void ratioMatch(Mat query, Mat train, MatOfDMatch good, float ratio) {
    OpenCvBinding.deliver(contract.ratio(query, requireNonNull(train, "train"), ratio), good);
  }

  /** The ratio test against the added images. */
  public void ratioMatch(Mat query, MatOfDMatch good, float ratio) {
    OpenCvBinding.deliver(contract.ratio(query, null, ratio), good);
  }

  /** Matches two images under any filters and guide. */
  public void match(
      Mat query,
      MatOfKeyPoint queryPoints,
      Mat train,
      MatOfKeyPoint trainPoints,
      MatOfDMatch matches,
      MatchOptions options) {
    OpenCvBinding.deliver(
        contract.match(
            Mats.features(query, queryPoints), Mats.features(train, trainPoints), options),
        matches);
  }

  /** Matches against the added images under any filters. */
  public void match(
      Mat query, MatOfKeyPoint queryPoints, MatOfDMatch matches, MatchOptions options) {
    OpenCvBinding.deliver(
        contract.match(Mats.features(query, queryPoints), null, options), matches);
  }

  /** Removes an added image. The others keep their numbers. */
  public void remove(int image) {
    contract.run(core -> core.remove(image));
  }

  /** Uses at most this many threads a call, the caller's included. The default is all cores. */
  public void setThreads(int threads) {
    contract.run(core -> core.setThreads(threads));
  }

  /** Like {@link #setThreads}, with the other threads taken from this executor. */
  public void setExecutor(Executor executor, int threads) {
    contract.run(core -> core.setExecutor(executor, threads));
  }

  /**
   * The matcher underneath, for names, keypoints, ranking, tuning and many pairs. See {@link Mats}.
   */
  public Matcher core() {
    return contract.core();
  }

  @Override
  public void train() {
    contract.run(Matcher::train);
  }

  @Override
  public void clear() {
    contract.run(Matcher::clear);
  }

  @Override
  public boolean empty() {
    return contract.isEmpty();
  }

  @Override
  public boolean isMaskSupported() {
    return true;
  }

  @Override
  public TiepointBFMatcher clone() {
    return clone(false);
  }

  @Override
  public TiepointBFMatcher clone(boolean emptyTrainData) {
    return new TiepointBFMatcher(contract.copy(emptyTrainData));
  }

  @Override
  public void read(String file) {
    contract.read(file);
  }

  @Override
  public void write(String file) {
    contract.write(file, null);
  }

  @Override
  public void save(String file) {
    contract.write(file, Contract.DEFAULT_NAME);
  }

  @Override
  public void add(@Nullable List<Mat> descriptors) {
    contract.add(OpenCvBinding.orNone(descriptors));
  }

  @Override
  public List<Mat> getTrainDescriptors() {
    return contract.trainDescriptors();
  }

  @Override
  public String getDefaultName() {
    return Contract.DEFAULT_NAME;
  }

  /**
   * Native callers never reach a Java override, so they get an exact native matcher of this norm.
   */
  @Override
  public synchronized long getNativeObjAddr() {
    return twins
        .computeIfAbsent(Norms.of(contract.core().spec()), BFMatcher::create)
        .getNativeObjAddr();
  }

  /** Empty, so that the JVM does not queue this object for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  protected void finalize() {}

  @Override
  public void match(Mat query, Mat train, MatOfDMatch matches) {
    OpenCvBinding.deliver(
        contract.knn(query, requireNonNull(train, "train"), 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, Mat train, MatOfDMatch matches, Mat mask) {
    OpenCvBinding.deliver(
        contract.knn(query, requireNonNull(train, "train"), 1, List.of(mask)), matches);
  }

  @Override
  public void match(Mat query, MatOfDMatch matches) {
    OpenCvBinding.deliver(contract.knn(query, null, 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, MatOfDMatch matches, @Nullable List<Mat> masks) {
    OpenCvBinding.deliver(contract.knn(query, null, 1, OpenCvBinding.orNone(masks)), matches);
  }

  @Override
  public void knnMatch(Mat query, Mat train, List<MatOfDMatch> matches, int k) {
    OpenCvBinding.deliver(
        contract.knn(query, requireNonNull(train, "train"), k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(Mat query, Mat train, List<MatOfDMatch> matches, int k, Mat mask) {
    OpenCvBinding.deliver(
        contract.knn(query, requireNonNull(train, "train"), k, List.of(mask)), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query, Mat train, List<MatOfDMatch> matches, int k, Mat mask, boolean compactResult) {
    OpenCvBinding.deliver(
        contract.knn(query, requireNonNull(train, "train"), k, List.of(mask)),
        matches,
        compactResult);
  }

  @Override
  public void knnMatch(Mat query, List<MatOfDMatch> matches, int k) {
    OpenCvBinding.deliver(contract.knn(query, null, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(Mat query, List<MatOfDMatch> matches, int k, @Nullable List<Mat> masks) {
    OpenCvBinding.deliver(
        contract.knn(query, null, k, OpenCvBinding.orNone(masks)), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query,
      List<MatOfDMatch> matches,
      int k,
      @Nullable List<Mat> masks,
      boolean compactResult) {
    OpenCvBinding.deliver(
        contract.knn(query, null, k, OpenCvBinding.orNone(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, Mat train, List<MatOfDMatch> matches, float maxDistance) {
    OpenCvBinding.deliver(
        contract.radius(query, requireNonNull(train, "train"), maxDistance, List.of()),
        matches,
        false);
  }

  @Override
  public void radiusMatch(
      Mat query, Mat train, List<MatOfDMatch> matches, float maxDistance, Mat mask) {
    OpenCvBinding.deliver(
        contract.radius(query, requireNonNull(train, "train"), maxDistance, List.of(mask)),
        matches,
        false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      Mat train,
      List<MatOfDMatch> matches,
      float maxDistance,
      Mat mask,
      boolean compactResult) {
    OpenCvBinding.deliver(
        contract.radius(query, requireNonNull(train, "train"), maxDistance, List.of(mask)),
        matches,
        compactResult);
  }

  @Override
  public void radiusMatch(Mat query, List<MatOfDMatch> matches, float maxDistance) {
    OpenCvBinding.deliver(contract.radius(query, null, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query, List<MatOfDMatch> matches, float maxDistance, @Nullable List<Mat> masks) {
    OpenCvBinding.deliver(
        contract.radius(query, null, maxDistance, OpenCvBinding.orNone(masks)), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      List<MatOfDMatch> matches,
      float maxDistance,
      @Nullable List<Mat> masks,
      boolean compactResult) {
    OpenCvBinding.deliver(
        contract.radius(query, null, maxDistance, OpenCvBinding.orNone(masks)),
        matches,
        compactResult);
  }
}

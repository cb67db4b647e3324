package org.tiepoint.opencv;

import static org.tiepoint.opencv.Mats.bare;
import static org.tiepoint.opencv.OpenCvBinding.deliver;
import static org.tiepoint.opencv.OpenCvBinding.orNone;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.FlannBasedMatcher;
import org.tiepoint.compat.internal.MatchTable;
import org.tiepoint.compat.internal.MatcherDelegate;
import org.tiepoint.compat.internal.Norms;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Verifier;

/**
 * A drop-in for {@code FlannBasedMatcher}, for floats and bits, that also obeys masks. Safe from
 * any thread. docs/migrating.md lists the deliberate differences.
 *
 * <p>No native matcher stands behind it, so every inherited method is overridden.
 */
public final class TiepointMatcher extends FlannBasedMatcher {
  private final MatcherDelegate<Mat> delegate;
  private final Map<Integer, BFMatcher> twins = new HashMap<>();

  private TiepointMatcher(MatcherDelegate<Mat> delegate) {
    super(0L);
    this.delegate = delegate;
  }

  /** A matcher that picks its index from the data: L2 for numbers, Hamming for bits. */
  public static TiepointMatcher create() {
    return withIndex(IndexSpec.planned());
  }

  /** By {@code DescriptorMatcher}'s codes. A brute-force code searches exactly, in its norm. */
  public static TiepointMatcher create(int matcherType) {
    return new TiepointMatcher(MatcherDelegate.byCode(OpenCvBinding.INSTANCE, matcherType));
  }

  /** By {@code DescriptorMatcher}'s names. A brute-force name searches exactly, in its norm. */
  public static TiepointMatcher create(String matcherName) {
    return new TiepointMatcher(MatcherDelegate.byName(OpenCvBinding.INSTANCE, matcherName));
  }

  /** With the index of a spec such as {@code kd-forest(trees=4,checks=128)}. */
  public static TiepointMatcher withIndex(String spec) {
    return new TiepointMatcher(MatcherDelegate.withIndex(OpenCvBinding.INSTANCE, spec));
  }

  /** With this index. */
  public static TiepointMatcher withIndex(IndexSpec spec) {
    return new TiepointMatcher(MatcherDelegate.withIndex(OpenCvBinding.INSTANCE, spec));
  }

  /** Loads a model, with no tuning and no rebuild. */
  public static TiepointMatcher loadModel(Path file) {
    return new TiepointMatcher(MatcherDelegate.load(OpenCvBinding.INSTANCE, file));
  }

  /**
   * Returns at once, and has the JVM compile the matcher while the program detects features. OpenCV
   * need not be loaded yet.
   */
  public static void warmUp() {
    MatcherDelegate.warmUp();
  }

  // From here on, both matchers are the same. They cannot share code, as their superclasses differ.

  /**
   * Saves the images, the index and the tuned settings. A save that fails leaves an older file
   * whole.
   */
  public void saveModel(Path file) {
    delegate.saveModel(file);
  }

  /** Which index serves the added images, and why. The wording may change. */
  public String explain() {
    return delegate.explain();
  }

  /** Which index the pair forms choose for these images, and why. */
  public String explain(Mat query, Mat train) {
    return delegate.explain(query, train);
  }

  /** Keeps the matches with {@code best < ratio * second}, and those that have no rival. */
  public void ratioMatch(Mat query, Mat train, MatOfDMatch good, float ratio) {
    deliver(delegate.ratio(query, train, ratio), good);
  }

  /** The ratio test against the added images. */
  public void ratioMatch(Mat query, MatOfDMatch good, float ratio) {
    deliver(delegate.ratio(query, ratio), good);
  }

  /** Matches two images under any filters that need no keypoints. */
  public void filteredMatch(Mat query, Mat train, MatOfDMatch matches, MatchOptions options) {
    deliver(
        delegate.match(
            bare(query, "the query"), bare(train, "the train image"), options, List.of()),
        matches);
  }

  /** The same, among the pairs that the mask allows. */
  public void filteredMatch(
      Mat query, Mat train, MatOfDMatch matches, MatchOptions options, Mat mask) {
    deliver(
        delegate.match(
            bare(query, "the query"), bare(train, "the train image"), options, List.of(mask)),
        matches);
  }

  /** Matches against the added images under any filters that need no query keypoints. */
  public void filteredMatch(Mat query, MatOfDMatch matches, MatchOptions options) {
    deliver(delegate.match(bare(query, "the query"), options, List.of()), matches);
  }

  /** The same, with a mask for each image. */
  public void filteredMatch(
      Mat query, MatOfDMatch matches, MatchOptions options, @Nullable List<Mat> masks) {
    deliver(delegate.match(bare(query, "the query"), options, orNone(masks)), matches);
  }

  /** Matches two images under any filters and guide. */
  public void match(
      Mat query,
      MatOfKeyPoint queryPoints,
      Mat train,
      MatOfKeyPoint trainPoints,
      MatOfDMatch matches,
      MatchOptions options) {
    deliver(
        delegate.match(
            Mats.features(query, queryPoints),
            Mats.features(train, trainPoints),
            options,
            List.of()),
        matches);
  }

  /** The same, among the pairs that the mask allows. */
  public void match(
      Mat query,
      MatOfKeyPoint queryPoints,
      Mat train,
      MatOfKeyPoint trainPoints,
      MatOfDMatch matches,
      MatchOptions options,
      Mat mask) {
    deliver(
        delegate.match(
            Mats.features(query, queryPoints),
            Mats.features(train, trainPoints),
            options,
            List.of(mask)),
        matches);
  }

  /** Matches against the added images under any filters. */
  public void match(
      Mat query, MatOfKeyPoint queryPoints, MatOfDMatch matches, MatchOptions options) {
    deliver(delegate.match(Mats.features(query, queryPoints), options, List.of()), matches);
  }

  /** The same, with a mask for each image. */
  public void match(
      Mat query,
      MatOfKeyPoint queryPoints,
      MatOfDMatch matches,
      MatchOptions options,
      @Nullable List<Mat> masks) {
    deliver(delegate.match(Mats.features(query, queryPoints), options, orNone(masks)), matches);
  }

  /** Removes an added image. The others keep their numbers. */
  public void remove(int image) {
    delegate.run(core -> core.remove(image));
  }

  /** Uses at most this many threads a call, the caller's included. The default is all cores. */
  public void setThreads(int threads) {
    delegate.setThreads(threads);
  }

  /** Like {@link #setThreads}, with the other threads taken from this executor. */
  public void setExecutor(Executor executor, int threads) {
    delegate.run(core -> core.setExecutor(executor, threads));
  }

  /**
   * The matcher underneath, for names, keypoints, ranking, tuning and many pairs. See {@link Mats}.
   */
  public Matcher core() {
    return delegate.core();
  }

  /** Verifies matches, locates objects and searches the added images, with OpenCV's estimators. */
  public Verifier verifier() {
    return Verifier.of(core(), new OpenCvEstimator());
  }

  @Override
  public void train() {
    delegate.run(Matcher::train);
  }

  @Override
  public void clear() {
    delegate.run(Matcher::clear);
  }

  @Override
  public boolean empty() {
    return delegate.isEmpty();
  }

  @Override
  public boolean isMaskSupported() {
    return true;
  }

  @Override
  public TiepointMatcher clone() {
    return clone(false);
  }

  @Override
  public TiepointMatcher clone(boolean emptyTrainData) {
    return new TiepointMatcher(delegate.copy(emptyTrainData));
  }

  @Override
  public void read(String file) {
    delegate.read(file);
  }

  @Override
  public void write(String file) {
    delegate.write(file, null);
  }

  @Override
  public void save(String file) {
    delegate.write(file, MatcherDelegate.DEFAULT_NAME);
  }

  @Override
  public void add(@Nullable List<Mat> descriptors) {
    delegate.add(orNone(descriptors));
  }

  @Override
  public List<Mat> getTrainDescriptors() {
    return delegate.trainDescriptors();
  }

  @Override
  public String getDefaultName() {
    return MatcherDelegate.DEFAULT_NAME;
  }

  /**
   * Native callers never reach a Java override, so they get an exact native matcher of this norm.
   */
  @Override
  public synchronized long getNativeObjAddr() {
    return twins
        .computeIfAbsent(Norms.of(delegate.core().spec()), BFMatcher::create)
        .getNativeObjAddr();
  }

  /** Empty, so that the JVM does not queue this object for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  protected void finalize() {}

  @Override
  public void match(Mat query, Mat train, MatOfDMatch matches) {
    deliver(delegate.knn(query, train, 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, Mat train, MatOfDMatch matches, Mat mask) {
    deliver(delegate.knn(query, train, 1, List.of(mask)), matches);
  }

  @Override
  public void match(Mat query, MatOfDMatch matches) {
    deliver(delegate.knn(query, 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, MatOfDMatch matches, @Nullable List<Mat> masks) {
    deliver(delegate.knn(query, 1, orNone(masks)), matches);
  }

  @Override
  public void knnMatch(Mat query, Mat train, List<MatOfDMatch> matches, int k) {
    deliverRows(delegate.knn(query, train, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(Mat query, Mat train, List<MatOfDMatch> matches, int k, Mat mask) {
    deliverRows(delegate.knn(query, train, k, List.of(mask)), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query, Mat train, List<MatOfDMatch> matches, int k, Mat mask, boolean compactResult) {
    deliverRows(delegate.knn(query, train, k, List.of(mask)), matches, compactResult);
  }

  @Override
  public void knnMatch(Mat query, List<MatOfDMatch> matches, int k) {
    deliverRows(delegate.knn(query, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(Mat query, List<MatOfDMatch> matches, int k, @Nullable List<Mat> masks) {
    deliverRows(delegate.knn(query, k, orNone(masks)), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query,
      List<MatOfDMatch> matches,
      int k,
      @Nullable List<Mat> masks,
      boolean compactResult) {
    deliverRows(delegate.knn(query, k, orNone(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, Mat train, List<MatOfDMatch> matches, float maxDistance) {
    deliverRows(delegate.radius(query, train, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query, Mat train, List<MatOfDMatch> matches, float maxDistance, Mat mask) {
    deliverRows(delegate.radius(query, train, maxDistance, List.of(mask)), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      Mat train,
      List<MatOfDMatch> matches,
      float maxDistance,
      Mat mask,
      boolean compactResult) {
    deliverRows(delegate.radius(query, train, maxDistance, List.of(mask)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, List<MatOfDMatch> matches, float maxDistance) {
    deliverRows(delegate.radius(query, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query, List<MatOfDMatch> matches, float maxDistance, @Nullable List<Mat> masks) {
    deliverRows(delegate.radius(query, maxDistance, orNone(masks)), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      List<MatOfDMatch> matches,
      float maxDistance,
      @Nullable List<Mat> masks,
      boolean compactResult) {
    deliverRows(delegate.radius(query, maxDistance, orNone(masks)), matches, compactResult);
  }

  private void deliverRows(MatchTable table, List<MatOfDMatch> out, boolean compact) {
    deliver(compact ? table.withoutEmptyRows() : table, out, delegate.core());
  }
}

package org.tiepoint.javacpp;

import static org.tiepoint.javacpp.JavaCppBinding.deliver;
import static org.tiepoint.javacpp.JavaCppBinding.host;
import static org.tiepoint.javacpp.JavaCppBinding.list;
import static org.tiepoint.javacpp.JavaCppBinding.onGpu;
import static org.tiepoint.javacpp.JavaCppBinding.scoped;
import static org.tiepoint.javacpp.JavaCppBinding.text;
import static org.tiepoint.javacpp.JavaCppBinding.vector;
import static org.tiepoint.javacpp.Mats.bare;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileStorage;
import org.bytedeco.opencv.opencv_core.GpuMat;
import org.bytedeco.opencv.opencv_core.GpuMatVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_core.UMat;
import org.bytedeco.opencv.opencv_core.UMatVector;
import org.bytedeco.opencv.opencv_features2d.FlannBasedMatcher;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.MatcherDelegate;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.verify.Verifier;

/**
 * A drop-in for {@code FlannBasedMatcher}, for floats and bits, that also obeys masks. Safe from
 * any thread. docs/migrating.md lists the deliberate differences.
 *
 * <p>It is closed like any pointer, by {@code close} or by its {@link PointerScope}.
 */
public final class TiepointMatcher extends FlannBasedMatcher {
  private final NativeTwin twin;

  private TiepointMatcher(MatcherDelegate<Mat> delegate) {
    this(new NativeTwin(delegate));
  }

  private TiepointMatcher(NativeTwin twin) {
    super((Pointer) twin.pointer);
    this.twin = twin;
    this.twin.handTo(this);
  }

  /** A matcher that picks its index from the data: L2 for numbers, Hamming for bits. */
  public static TiepointMatcher create() {
    return withIndex(IndexSpec.planned());
  }

  /** By {@code DescriptorMatcher}'s codes. A brute-force code searches exactly, in its norm. */
  public static TiepointMatcher create(int matcherType) {
    return new TiepointMatcher(MatcherDelegate.byCode(JavaCppBinding.INSTANCE, matcherType));
  }

  /** By {@code DescriptorMatcher}'s names. A brute-force name searches exactly, in its norm. */
  public static TiepointMatcher create(String matcherName) {
    return new TiepointMatcher(MatcherDelegate.byName(JavaCppBinding.INSTANCE, matcherName));
  }

  /** As {@link #create(String)}. */
  public static TiepointMatcher create(BytePointer matcherName) {
    return create(text(matcherName));
  }

  /** With the index of a spec such as {@code kd-forest(trees=4,checks=128)}. */
  public static TiepointMatcher withIndex(String spec) {
    return new TiepointMatcher(MatcherDelegate.withIndex(JavaCppBinding.INSTANCE, spec));
  }

  /** With this index. */
  public static TiepointMatcher withIndex(IndexSpec spec) {
    return new TiepointMatcher(MatcherDelegate.withIndex(JavaCppBinding.INSTANCE, spec));
  }

  /** Loads a model, with no tuning and no rebuild. */
  public static TiepointMatcher loadModel(Path file) {
    return new TiepointMatcher(MatcherDelegate.load(JavaCppBinding.INSTANCE, file));
  }

  /**
   * Returns at once, and has the JVM compile the matcher while the program detects features.
   * JavaCPP loads OpenCV along with this class; to overlap that too, call {@code Matcher.warmUp()}.
   */
  public static void warmUp() {
    MatcherDelegate.warmUp();
  }

  // From here on, both matchers are the same. They cannot share code, as their superclasses differ.

  private MatcherDelegate<Mat> open() {
    return twin.delegateOf(this);
  }

  /**
   * Saves the images, the index and the tuned settings. A save that fails leaves an older file
   * whole.
   */
  public void saveModel(Path file) {
    open().saveModel(file);
  }

  /** Which index serves the added images, and why. The wording may change. */
  public String explain() {
    return open().explain();
  }

  /** Which index the pair forms choose for these images, and why. */
  public String explain(Mat query, Mat train) {
    return open().explain(query, train);
  }

  /** Keeps the matches with {@code best < ratio * second}, and those that have no rival. */
  public void ratioMatch(Mat query, Mat train, DMatchVector good, float ratio) {
    deliver(open().ratio(query, train, ratio), good);
  }

  /** The ratio test against the added images. */
  public void ratioMatch(Mat query, DMatchVector good, float ratio) {
    deliver(open().ratio(query, ratio), good);
  }

  /** Matches two images under any filters that need no keypoints. */
  public void filteredMatch(Mat query, Mat train, DMatchVector matches, MatchOptions options) {
    deliver(
        open().match(bare(query, "the query"), bare(train, "the train image"), options, List.of()),
        matches);
  }

  /** The same, among the pairs that the mask allows. */
  public void filteredMatch(
      Mat query, Mat train, DMatchVector matches, MatchOptions options, @Nullable Mat mask) {
    deliver(
        open().match(bare(query, "the query"), bare(train, "the train image"), options, list(mask)),
        matches);
  }

  /** Matches against the added images under any filters that need no query keypoints. */
  public void filteredMatch(Mat query, DMatchVector matches, MatchOptions options) {
    deliver(open().match(bare(query, "the query"), options, List.of()), matches);
  }

  /** The same, with a mask for each image. */
  public void filteredMatch(
      Mat query, DMatchVector matches, MatchOptions options, @Nullable MatVector masks) {
    deliver(open().match(bare(query, "the query"), options, list(masks)), matches);
  }

  /** Matches two images under any filters and guide. */
  public void match(
      Mat query,
      KeyPointVector queryPoints,
      Mat train,
      KeyPointVector trainPoints,
      DMatchVector matches,
      MatchOptions options) {
    deliver(
        open()
            .match(
                Mats.features(query, queryPoints),
                Mats.features(train, trainPoints),
                options,
                List.of()),
        matches);
  }

  /** The same, among the pairs that the mask allows. */
  public void match(
      Mat query,
      KeyPointVector queryPoints,
      Mat train,
      KeyPointVector trainPoints,
      DMatchVector matches,
      MatchOptions options,
      @Nullable Mat mask) {
    deliver(
        open()
            .match(
                Mats.features(query, queryPoints),
                Mats.features(train, trainPoints),
                options,
                list(mask)),
        matches);
  }

  /** Matches against the added images under any filters. */
  public void match(
      Mat query, KeyPointVector queryPoints, DMatchVector matches, MatchOptions options) {
    deliver(open().match(Mats.features(query, queryPoints), options, List.of()), matches);
  }

  /** The same, with a mask for each image. */
  public void match(
      Mat query,
      KeyPointVector queryPoints,
      DMatchVector matches,
      MatchOptions options,
      @Nullable MatVector masks) {
    deliver(open().match(Mats.features(query, queryPoints), options, list(masks)), matches);
  }

  /** Removes an added image. The others keep their numbers. */
  public void remove(int image) {
    open().run(core -> core.remove(image));
  }

  /** Uses at most this many threads a call, the caller's included. The default is all cores. */
  public void setThreads(int threads) {
    open().setThreads(threads);
  }

  /** Like {@link #setThreads}, with the other threads taken from this executor. */
  public void setExecutor(Executor executor, int threads) {
    open().run(core -> core.setExecutor(executor, threads));
  }

  /**
   * The matcher underneath, for names, keypoints, ranking, tuning and many pairs. See {@link Mats}.
   */
  public Matcher core() {
    return open().core();
  }

  /** Verifies matches, locates objects and searches the added images, with OpenCV's estimators. */
  public Verifier verifier() {
    return Verifier.of(core(), new OpenCvEstimator());
  }

  @Override
  public void train() {
    open().run(Matcher::train);
  }

  @Override
  public void clear() {
    open().run(Matcher::clear);
  }

  @Override
  public boolean empty() {
    return open().isEmpty();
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
    return new TiepointMatcher(open().copy(emptyTrainData));
  }

  @Override
  public void read(String file) {
    open().read(file);
  }

  @Override
  public void write(String file) {
    open().write(file, null);
  }

  @Override
  public void save(String file) {
    open().write(file, MatcherDelegate.DEFAULT_NAME);
  }

  @Override
  public boolean releaseReference() {
    return twin.released(super.releaseReference());
  }

  @Override
  public void add(@Nullable MatVector descriptors) {
    open().add(list(descriptors));
  }

  @Override
  public void add(@Nullable UMatVector descriptors) {
    scoped(() -> open().add(list(descriptors)));
  }

  @Override
  public void add(@Nullable GpuMatVector descriptors) {
    throw onGpu();
  }

  @Override
  public MatVector getTrainDescriptors() {
    return vector(open().trainDescriptors());
  }

  @Override
  public BytePointer getDefaultName() {
    return new BytePointer(MatcherDelegate.DEFAULT_NAME);
  }

  @Override
  public void read(BytePointer file) {
    read(text(file));
  }

  @Override
  public void read(FileNode node) {
    Storage.read(open(), node);
  }

  @Override
  public void write(BytePointer file) {
    write(text(file));
  }

  @Override
  public void write(FileStorage storage) {
    Storage.write(open(), storage, null);
  }

  @Override
  public void write(FileStorage storage, String name) {
    Storage.write(open(), storage, name);
  }

  @Override
  public void write(FileStorage storage, BytePointer name) {
    write(storage, text(name));
  }

  @Override
  public void save(BytePointer file) {
    save(text(file));
  }

  @Override
  public void match(Mat query, Mat train, DMatchVector matches, @Nullable Mat mask) {
    deliver(open().knn(query, train, 1, list(mask)), matches);
  }

  @Override
  public void match(Mat query, Mat train, DMatchVector matches) {
    deliver(open().knn(query, train, 1, List.of()), matches);
  }

  @Override
  public void match(UMat query, UMat train, DMatchVector matches, @Nullable UMat mask) {
    scoped(() -> deliver(open().knn(host(query), host(train), 1, list(mask)), matches));
  }

  @Override
  public void match(UMat query, UMat train, DMatchVector matches) {
    scoped(() -> deliver(open().knn(host(query), host(train), 1, List.of()), matches));
  }

  @Override
  public void match(GpuMat query, GpuMat train, DMatchVector matches, @Nullable GpuMat mask) {
    throw onGpu();
  }

  @Override
  public void match(GpuMat query, GpuMat train, DMatchVector matches) {
    throw onGpu();
  }

  @Override
  public void knnMatch(
      Mat query,
      Mat train,
      DMatchVectorVector matches,
      int k,
      @Nullable Mat mask,
      boolean compactResult) {
    deliver(open().knn(query, train, k, list(mask)), matches, compactResult);
  }

  @Override
  public void knnMatch(Mat query, Mat train, DMatchVectorVector matches, int k) {
    deliver(open().knn(query, train, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(
      UMat query,
      UMat train,
      DMatchVectorVector matches,
      int k,
      @Nullable UMat mask,
      boolean compactResult) {
    scoped(
        () -> deliver(open().knn(host(query), host(train), k, list(mask)), matches, compactResult));
  }

  @Override
  public void knnMatch(UMat query, UMat train, DMatchVectorVector matches, int k) {
    scoped(() -> deliver(open().knn(host(query), host(train), k, List.of()), matches, false));
  }

  @Override
  public void knnMatch(
      GpuMat query,
      GpuMat train,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMat mask,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void knnMatch(GpuMat query, GpuMat train, DMatchVectorVector matches, int k) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(
      Mat query,
      Mat train,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable Mat mask,
      boolean compactResult) {
    deliver(open().radius(query, train, maxDistance, list(mask)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, Mat train, DMatchVectorVector matches, float maxDistance) {
    deliver(open().radius(query, train, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      UMat query,
      UMat train,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMat mask,
      boolean compactResult) {
    scoped(
        () ->
            deliver(
                open().radius(host(query), host(train), maxDistance, list(mask)),
                matches,
                compactResult));
  }

  @Override
  public void radiusMatch(UMat query, UMat train, DMatchVectorVector matches, float maxDistance) {
    scoped(
        () ->
            deliver(
                open().radius(host(query), host(train), maxDistance, List.of()), matches, false));
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      GpuMat train,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMat mask,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query, GpuMat train, DMatchVectorVector matches, float maxDistance) {
    throw onGpu();
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable MatVector masks) {
    deliver(open().knn(query, 1, list(masks)), matches);
  }

  @Override
  public void match(Mat query, DMatchVector matches) {
    deliver(open().knn(query, 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable UMatVector masks) {
    scoped(() -> deliver(open().knn(query, 1, list(masks)), matches));
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    deliver(open().knn(query, 1, list(masks)), matches);
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable MatVector masks) {
    scoped(() -> deliver(open().knn(host(query), 1, list(masks)), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches) {
    scoped(() -> deliver(open().knn(host(query), 1, List.of()), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable UMatVector masks) {
    scoped(() -> deliver(open().knn(host(query), 1, list(masks)), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    scoped(() -> deliver(open().knn(host(query), 1, list(masks)), matches));
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable MatVector masks) {
    throw onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches) {
    throw onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable UMatVector masks) {
    throw onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    throw onGpu();
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    deliver(open().knn(query, k, list(masks)), matches, compactResult);
  }

  @Override
  public void knnMatch(Mat query, DMatchVectorVector matches, int k) {
    deliver(open().knn(query, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    scoped(() -> deliver(open().knn(query, k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    deliver(open().knn(query, k, list(masks)), matches, compactResult);
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    scoped(() -> deliver(open().knn(host(query), k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(UMat query, DMatchVectorVector matches, int k) {
    scoped(() -> deliver(open().knn(host(query), k, List.of()), matches, false));
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    scoped(() -> deliver(open().knn(host(query), k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    scoped(() -> deliver(open().knn(host(query), k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void knnMatch(GpuMat query, DMatchVectorVector matches, int k) {
    throw onGpu();
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    deliver(open().radius(query, maxDistance, list(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, DMatchVectorVector matches, float maxDistance) {
    deliver(open().radius(query, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    scoped(() -> deliver(open().radius(query, maxDistance, list(masks)), matches, compactResult));
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    deliver(open().radius(query, maxDistance, list(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    scoped(
        () ->
            deliver(open().radius(host(query), maxDistance, list(masks)), matches, compactResult));
  }

  @Override
  public void radiusMatch(UMat query, DMatchVectorVector matches, float maxDistance) {
    scoped(() -> deliver(open().radius(host(query), maxDistance, List.of()), matches, false));
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    scoped(
        () ->
            deliver(open().radius(host(query), maxDistance, list(masks)), matches, compactResult));
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    scoped(
        () ->
            deliver(open().radius(host(query), maxDistance, list(masks)), matches, compactResult));
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(GpuMat query, DMatchVectorVector matches, float maxDistance) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    throw onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    throw onGpu();
  }
}

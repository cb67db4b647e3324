package org.tiepoint.javacpp;

import static java.util.Objects.requireNonNull;
import static org.tiepoint.javacpp.JavaCppBinding.deliver;
import static org.tiepoint.javacpp.JavaCppBinding.host;
import static org.tiepoint.javacpp.JavaCppBinding.list;
import static org.tiepoint.javacpp.JavaCppBinding.text;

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
import org.tiepoint.compat.internal.Contract;
import org.tiepoint.compat.internal.Norms;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/**
 * A drop-in for {@code FlannBasedMatcher}, for floats and bits, that also obeys masks. Safe from
 * any thread. docs/migrating.md lists the deliberate differences.
 *
 * <p>It is closed like any pointer, by {@code close} or by its {@link PointerScope}.
 */
public final class TiepointMatcher extends FlannBasedMatcher {
  private final Contract<Mat> contract;
  private final NativeTwin twin;

  private TiepointMatcher(Contract<Mat> contract) {
    this(contract, new NativeTwin(contract));
  }

  private TiepointMatcher(Contract<Mat> contract, NativeTwin twin) {
    super((Pointer) twin.pointer);
    this.contract = contract;
    this.twin = twin;
    this.twin.handTo(this);
  }

  private Contract<Mat> open() {
    if (isNull()) {
      throw new NullPointerException("this matcher has been closed");
    }
    return contract;
  }

  /** A matcher that picks its index from the data: L2 for floats, Hamming for bytes. */
  public static TiepointMatcher create() {
    return withIndex(IndexSpec.planned());
  }

  /** By {@code DescriptorMatcher}'s codes. A brute-force code searches exactly, in its norm. */
  public static TiepointMatcher create(int matcherType) {
    return new TiepointMatcher(
        Contract.of(JavaCppBinding.INSTANCE, () -> Norms.spec(Norms.name(matcherType))));
  }

  /** By {@code DescriptorMatcher}'s names. A brute-force name searches exactly, in its norm. */
  public static TiepointMatcher create(String matcherName) {
    return new TiepointMatcher(Contract.of(JavaCppBinding.INSTANCE, () -> Norms.spec(matcherName)));
  }

  /** With the index of a spec such as {@code kd-forest(trees=4,checks=128)}. */
  public static TiepointMatcher withIndex(String spec) {
    return new TiepointMatcher(Contract.of(JavaCppBinding.INSTANCE, () -> IndexSpec.parse(spec)));
  }

  /** With this index. */
  public static TiepointMatcher withIndex(IndexSpec spec) {
    return new TiepointMatcher(Contract.of(JavaCppBinding.INSTANCE, () -> spec));
  }

  /** Loads a model, with no tuning and no rebuild. */
  public static TiepointMatcher loadModel(Path file) {
    return new TiepointMatcher(Contract.load(JavaCppBinding.INSTANCE, file));
  }

  /**
   * Saves the images, the index and the tuned settings. A save that fails leaves an older file
   * whole.
   */
  public void saveModel(Path file) {
    open().run(core -> Model.saveModel(core, file));
  }

  /** Which index serves the added images, and why. The wording may change. */
  public String explain() {
    return open().explain(null, null);
  }

  /** Which index the pair forms choose for these images, and why. */
  public String explain(Mat query, Mat train) {
    return open().explain(requireNonNull(query, "query"), requireNonNull(train, "train"));
  }

  /** As {@link #create(String)}. */
  public static TiepointMatcher create(BytePointer matcherName) {
    return create(text(matcherName));
  }

  /** Keeps the matches with {@code best < ratio * second}, and those that have no rival. */
  public void ratioMatch(Mat query, Mat train, DMatchVector good, float ratio) {
    deliver(open().ratio(query, requireNonNull(train, "train"), ratio), good);
  }

  /** The ratio test against the added images. */
  public void ratioMatch(Mat query, DMatchVector good, float ratio) {
    deliver(open().ratio(query, null, ratio), good);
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
        open().match(Mats.features(query, queryPoints), Mats.features(train, trainPoints), options),
        matches);
  }

  /** Matches against the added images under any filters. */
  public void match(
      Mat query, KeyPointVector queryPoints, DMatchVector matches, MatchOptions options) {
    deliver(open().match(Mats.features(query, queryPoints), null, options), matches);
  }

  /** Removes an added image. The others keep their numbers. */
  public void remove(int image) {
    open().run(core -> core.remove(image));
  }

  /** Uses at most this many threads a call, the caller's included. The default is all cores. */
  public void setThreads(int threads) {
    open().run(core -> core.setThreads(threads));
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
    open().write(file, Contract.DEFAULT_NAME);
  }

  @Override
  public boolean releaseReference() {
    boolean closed = super.releaseReference();
    if (closed) {
      contract.core().clear();
    }
    return closed;
  }

  @Override
  public void add(@Nullable MatVector descriptors) {
    open().add(list(descriptors));
  }

  @Override
  public void add(@Nullable UMatVector descriptors) {
    JavaCppBinding.scoped(() -> open().add(list(descriptors)));
  }

  @Override
  public void add(@Nullable GpuMatVector descriptors) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public MatVector getTrainDescriptors() {
    return JavaCppBinding.vector(open().trainDescriptors());
  }

  @Override
  public BytePointer getDefaultName() {
    return new BytePointer(Contract.DEFAULT_NAME);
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
    deliver(open().knn(query, requireNonNull(train, "train"), 1, list(mask)), matches);
  }

  @Override
  public void match(Mat query, Mat train, DMatchVector matches) {
    deliver(open().knn(query, requireNonNull(train, "train"), 1, List.of()), matches);
  }

  @Override
  public void match(UMat query, UMat train, DMatchVector matches, @Nullable UMat mask) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), host(train), 1, list(mask)), matches));
  }

  @Override
  public void match(UMat query, UMat train, DMatchVector matches) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), host(train), 1, List.of()), matches));
  }

  @Override
  public void match(GpuMat query, GpuMat train, DMatchVector matches, @Nullable GpuMat mask) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void match(GpuMat query, GpuMat train, DMatchVector matches) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(
      Mat query,
      Mat train,
      DMatchVectorVector matches,
      int k,
      @Nullable Mat mask,
      boolean compactResult) {
    deliver(
        open().knn(query, requireNonNull(train, "train"), k, list(mask)), matches, compactResult);
  }

  @Override
  public void knnMatch(Mat query, Mat train, DMatchVectorVector matches, int k) {
    deliver(open().knn(query, requireNonNull(train, "train"), k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(
      UMat query,
      UMat train,
      DMatchVectorVector matches,
      int k,
      @Nullable UMat mask,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), host(train), k, list(mask)), matches, compactResult));
  }

  @Override
  public void knnMatch(UMat query, UMat train, DMatchVectorVector matches, int k) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), host(train), k, List.of()), matches, false));
  }

  @Override
  public void knnMatch(
      GpuMat query,
      GpuMat train,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMat mask,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(GpuMat query, GpuMat train, DMatchVectorVector matches, int k) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(
      Mat query,
      Mat train,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable Mat mask,
      boolean compactResult) {
    deliver(
        open().radius(query, requireNonNull(train, "train"), maxDistance, list(mask)),
        matches,
        compactResult);
  }

  @Override
  public void radiusMatch(Mat query, Mat train, DMatchVectorVector matches, float maxDistance) {
    deliver(
        open().radius(query, requireNonNull(train, "train"), maxDistance, List.of()),
        matches,
        false);
  }

  @Override
  public void radiusMatch(
      UMat query,
      UMat train,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMat mask,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () ->
            deliver(
                open().radius(host(query), host(train), maxDistance, list(mask)),
                matches,
                compactResult));
  }

  @Override
  public void radiusMatch(UMat query, UMat train, DMatchVectorVector matches, float maxDistance) {
    JavaCppBinding.scoped(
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
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query, GpuMat train, DMatchVectorVector matches, float maxDistance) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable MatVector masks) {
    deliver(open().knn(query, null, 1, list(masks)), matches);
  }

  @Override
  public void match(Mat query, DMatchVector matches) {
    deliver(open().knn(query, null, 1, List.of()), matches);
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable UMatVector masks) {
    JavaCppBinding.scoped(() -> deliver(open().knn(query, null, 1, list(masks)), matches));
  }

  @Override
  public void match(Mat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    deliver(open().knn(query, null, 1, list(masks)), matches);
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable MatVector masks) {
    JavaCppBinding.scoped(() -> deliver(open().knn(host(query), null, 1, list(masks)), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches) {
    JavaCppBinding.scoped(() -> deliver(open().knn(host(query), null, 1, List.of()), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable UMatVector masks) {
    JavaCppBinding.scoped(() -> deliver(open().knn(host(query), null, 1, list(masks)), matches));
  }

  @Override
  public void match(UMat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    JavaCppBinding.scoped(() -> deliver(open().knn(host(query), null, 1, list(masks)), matches));
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable MatVector masks) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable UMatVector masks) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void match(GpuMat query, DMatchVector matches, @Nullable GpuMatVector masks) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    deliver(open().knn(query, null, k, list(masks)), matches, compactResult);
  }

  @Override
  public void knnMatch(Mat query, DMatchVectorVector matches, int k) {
    deliver(open().knn(query, null, k, List.of()), matches, false);
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(query, null, k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      Mat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    deliver(open().knn(query, null, k, list(masks)), matches, compactResult);
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), null, k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(UMat query, DMatchVectorVector matches, int k) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), null, k, List.of()), matches, false));
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), null, k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      UMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () -> deliver(open().knn(host(query), null, k, list(masks)), matches, compactResult));
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable MatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(GpuMat query, DMatchVectorVector matches, int k) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable UMatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void knnMatch(
      GpuMat query,
      DMatchVectorVector matches,
      int k,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    deliver(open().radius(query, null, maxDistance, list(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(Mat query, DMatchVectorVector matches, float maxDistance) {
    deliver(open().radius(query, null, maxDistance, List.of()), matches, false);
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () ->
            deliver(open().radius(query, null, maxDistance, list(masks)), matches, compactResult));
  }

  @Override
  public void radiusMatch(
      Mat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    deliver(open().radius(query, null, maxDistance, list(masks)), matches, compactResult);
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () ->
            deliver(
                open().radius(host(query), null, maxDistance, list(masks)),
                matches,
                compactResult));
  }

  @Override
  public void radiusMatch(UMat query, DMatchVectorVector matches, float maxDistance) {
    JavaCppBinding.scoped(
        () -> deliver(open().radius(host(query), null, maxDistance, List.of()), matches, false));
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () ->
            deliver(
                open().radius(host(query), null, maxDistance, list(masks)),
                matches,
                compactResult));
  }

  @Override
  public void radiusMatch(
      UMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    JavaCppBinding.scoped(
        () ->
            deliver(
                open().radius(host(query), null, maxDistance, list(masks)),
                matches,
                compactResult));
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable MatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(GpuMat query, DMatchVectorVector matches, float maxDistance) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable UMatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }

  @Override
  public void radiusMatch(
      GpuMat query,
      DMatchVectorVector matches,
      float maxDistance,
      @Nullable GpuMatVector masks,
      boolean compactResult) {
    throw JavaCppBinding.onGpu();
  }
}

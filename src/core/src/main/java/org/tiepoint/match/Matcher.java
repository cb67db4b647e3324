package org.tiepoint.match;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.BackgroundMerges;
import org.tiepoint.collection.internal.Image;
import org.tiepoint.collection.internal.ImageStore;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.SingleImage;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.simd.HeadStart;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.match.internal.pairs.PairRunner;
import org.tiepoint.match.internal.rank.Ranking;
import org.tiepoint.match.internal.select.Criteria;
import org.tiepoint.match.internal.select.Selection;
import org.tiepoint.match.internal.warmup.Rehearsal;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;
import org.tiepoint.tune.Tuning;

/**
 * Matches descriptors, either of one image against another (the pair forms, which neither read nor
 * change what was added) or against a collection of added images.
 *
 * <p>All methods are safe from any thread, and each call sees one consistent collection. Bad input
 * raises {@link IllegalArgumentException} and changes nothing. Rows that hold NaN or infinity match
 * nothing.
 */
public final class Matcher {
  static {
    HeadStart.start();
    MatcherAccess.grant(
        new MatcherAccess() {
          @Override
          protected ImageStore store(Matcher matcher) {
            return matcher.store;
          }

          @Override
          protected Workers workers(Matcher matcher) {
            return matcher.workers;
          }

          @Override
          protected PairRunner pairRunner(
              Matcher matcher, IntFunction<Features> images, MatchOptions options) {
            return matcher.pairRunner(images, options);
          }
        });
  }

  private final ImageStore store;
  private volatile Workers workers;

  private Matcher(ImageStore store, Workers workers) {
    this.store = store;
    this.workers = workers;
  }

  /** A matcher that picks its index from the data. */
  public static Matcher create() {
    return create(IndexSpec.planned());
  }

  /** A matcher with the index of a spec such as {@code kd-forest(trees=4,checks=128)}. */
  public static Matcher create(String spec) {
    return create(IndexSpec.parse(spec));
  }

  /** A matcher with this index. */
  public static Matcher create(IndexSpec spec) {
    KernelSet.checkSetting();
    return new Matcher(new ImageStore(requireNonNull(spec, "spec")), Workers.standard());
  }

  /**
   * Returns at once, and has the JVM compile the matcher on a background thread, which takes about
   * a second of one core. Call it first thing, before loading images and detecting features. Only
   * the first call does anything, and no result depends on it.
   */
  public static void warmUp() {
    Rehearsal.start();
  }

  /** Uses at most this many threads a call, the caller's included. The default is all cores. */
  public void setThreads(int threads) {
    workers = Workers.of(threads);
  }

  /** Like {@link #setThreads}, with the other threads taken from this executor. */
  public void setExecutor(Executor executor, int threads) {
    workers = Workers.on(executor, threads);
  }

  /**
   * If on, matching never waits for an index: it searches new images exactly, and starts daemon
   * threads that index them. Which approximate matches it finds then depends on timing, so two runs
   * can differ in a few. Off by default.
   */
  public void setBackgroundTraining(boolean on) {
    store.trainer().background().runOn(on ? BackgroundMerges.OWN_THREADS : null);
  }

  /** Turns background training on, with tasks on this executor. Give it two threads or more. */
  public void setBackgroundTraining(Executor executor) {
    store.trainer().background().runOn(requireNonNull(executor, "executor"));
  }

  /** The spec that this matcher was given. */
  public IndexSpec spec() {
    return store.spec();
  }

  /** An independent matcher with the same settings and images. */
  public Matcher copy() {
    return new Matcher(store.copy(), workers);
  }

  /** Adds an image and returns its number. Numbers count from 0 and are never reused. */
  public int add(Descriptors image) {
    return add(Features.of(image));
  }

  /** Adds an image with its keypoints and name, and returns its number. */
  public int add(Features image) {
    return addAll(List.of(image));
  }

  /** Adds all images or none, and returns the number of the first. */
  public int addAll(List<Features> images) {
    return store.add(images);
  }

  /** Removes an image. The others keep their numbers. */
  public void remove(int image) {
    store.remove(image);
  }

  /** Drops all images, and numbers start from 0 again. The settings stay. */
  public void clear() {
    store.clear();
  }

  /** How many image numbers have been given out, those of removed images included. */
  public int imageCount() {
    return store.imageCount();
  }

  /** An added image, or nothing if it was removed. */
  public Optional<Features> image(int image) {
    Image stored = store.image(image);
    return stored.removed() ? Optional.empty() : Optional.of(stored.features());
  }

  /** The name of an added image, or nothing if it has none or was removed. Copies nothing. */
  public Optional<String> imageName(int image) {
    return Optional.ofNullable(store.image(image).name());
  }

  /** How many rows an added image has, or 0 if it was removed. Copies nothing. */
  public int imageRows(int image) {
    return store.image(image).count();
  }

  /** Whether the image of this number was removed. */
  public boolean isRemoved(int image) {
    return store.image(image).removed();
  }

  /** The landmark id that a row of an added image carries, or a negative number if it has none. */
  public int landmark(int image, int row) {
    Image stored = store.image(image);
    if (stored.removed()) {
      return -1;
    } else if (row < 0 || row >= stored.count()) {
      throw new IllegalArgumentException(
          "there is no row " + row + " among the " + stored.count() + " of image " + image);
    }
    return stored.landmark(row);
  }

  /**
   * Replaces the {@linkplain Features#withLandmarks landmark ids} of an image. No index changes.
   */
  public void setLandmarks(int image, int[] ids) {
    store.setLandmarks(image, ids.clone());
  }

  /**
   * Indexes what was added since the last time. Matching does this when needed. Other threads go on
   * matching meanwhile, and search the new images exactly until their index is ready.
   */
  public void train() {
    store.trained(workers);
  }

  /** Tunes now, with the collection's own rows as sample queries. */
  public Tuning tune() {
    return tune(null, share -> {});
  }

  /** Tunes now, for rows like these. */
  public Tuning tune(Descriptors sampleQueries) {
    return tune(requireNonNull(sampleQueries, "sampleQueries"), share -> {});
  }

  /**
   * Tunes a matcher whose spec is {@code auto} now, on the images added so far. Interrupting the
   * thread ends it with a {@link CancellationException} and changes nothing.
   *
   * @param sampleQueries rows like those to be matched, or null to stand in the added rows for them
   * @param progress told the share that is done, from 0 to 1
   */
  public Tuning tune(@Nullable Descriptors sampleQueries, DoubleConsumer progress) {
    return store
        .trainer()
        .tune(
            sampleQueries == null ? null : Rows.of(sampleQueries),
            requireNonNull(progress, "progress"),
            workers);
  }

  /** What {@code auto} last found, if it has run. */
  public Optional<Tuning> tuning() {
    return Optional.ofNullable(store.tuning());
  }

  /**
   * Which index serves the added images and why, and how many rows await {@link #train}. It neither
   * trains nor tunes. The wording may change.
   */
  public String explain() {
    return store.explain();
  }

  /** Which index the pair forms choose for these images with k = 2, and why. */
  public String explain(Descriptors query, Descriptors train) {
    return pair(query, Features.of(train), knnGoal(2)).explain();
  }

  /** The k nearest added rows of each query. */
  public Neighbors knn(Descriptors query, int k) {
    return knn(query, k, null);
  }

  /** The k nearest train rows of each query. */
  public Neighbors knn(Descriptors query, Descriptors train, int k) {
    return knn(query, train, k, null);
  }

  /** The k nearest added rows of each query, among those that the filter, if any, allows. */
  public Neighbors knn(Descriptors query, int k, @Nullable PairFilter filter) {
    return search(query, searchable(), knnGoal(k), filter);
  }

  /** The k nearest train rows of each query, among those that the filter, if any, allows. */
  public Neighbors knn(Descriptors query, Descriptors train, int k, @Nullable PairFilter filter) {
    Goal goal = knnGoal(k);
    return search(query, pair(query, Features.of(train), goal), goal, filter);
  }

  private Neighbors search(
      Descriptors query, Snapshot snapshot, Goal goal, @Nullable PairFilter filter) {
    return new Neighbors(new Search(snapshot, filter, workers).run(Rows.of(query), goal), snapshot);
  }

  /** The added rows at this distance from each query, or nearer. */
  public Neighbors radius(Descriptors query, float radius) {
    return radius(query, radius, null);
  }

  /** The train rows at this distance from each query, or nearer. */
  public Neighbors radius(Descriptors query, Descriptors train, float radius) {
    return radius(query, train, radius, null);
  }

  /** The added rows at this distance or nearer, among those that the filter, if any, allows. */
  public Neighbors radius(Descriptors query, float radius, @Nullable PairFilter filter) {
    return search(query, searchable(), Goal.within(checkRadius(radius)), filter);
  }

  /** The train rows at this distance or nearer, among those that the filter, if any, allows. */
  public Neighbors radius(
      Descriptors query, Descriptors train, float radius, @Nullable PairFilter filter) {
    Goal goal = Goal.within(checkRadius(radius));
    return search(query, pair(query, Features.of(train), goal), goal, filter);
  }

  /** At most one match per query among the added images, in query order. */
  public List<Match> match(Features query, MatchOptions options) {
    Criteria criteria = options.criteria();
    if (criteria.regions() != null) {
      throw new IllegalArgumentException(
          "a guide relates two images; use the form that takes a train image");
    }
    return Selection.matches(query, searchable(), null, criteria, workers);
  }

  /** At most one match per query in the train image, in query order. */
  public List<Match> match(Features query, Features train, MatchOptions options) {
    Criteria criteria = options.criteria();
    Snapshot snapshot =
        criteria.regions() != null
            ? SingleImage.scanning(train, spec().metricFor(train.rows().type()))
            : pair(query.rows(), train, criteria.goal());
    return Selection.matches(query, snapshot, null, criteria, workers);
  }

  /** Matches among the added images, for options that need no query keypoints. */
  public List<Match> match(Descriptors query, MatchOptions options) {
    return match(Features.of(query), options);
  }

  /** Matches in the train image, for options that need no keypoints. */
  public List<Match> match(Descriptors query, Descriptors train, MatchOptions options) {
    return match(Features.of(query), Features.of(train), options);
  }

  /**
   * The added images most like the query, at most {@code top}, best score first. Copies of an image
   * do not suppress each other. Where each image is one global descriptor, these are the nearest.
   */
  public List<RankedImage> rank(Descriptors query, int top) {
    return rank(query, top, RatioTest.USUAL.ratio(), null);
  }

  /**
   * The same among the pairs that the filter, if any, allows.
   *
   * @param ratio for the ratio test: usually 0.8, and about 0.95 for learned descriptors
   */
  public List<RankedImage> rank(
      Descriptors query, int top, float ratio, @Nullable PairFilter filter) {
    if (top < 1) {
      throw new IllegalArgumentException("top must be at least 1, but is " + top);
    }
    RatioTest test = new RatioTest(MatchOptions.positive("ratio", ratio));
    return new Ranking(searchable(), test, filter, workers).best(Rows.of(query), top);
  }

  /**
   * Matches many pairs of images in parallel, and hands over the results in order as they are
   * ready. An image is loaded and indexed once, and kept while it is among the most recently used
   * that fit a quarter of the heap. Both functions are called on the calling thread. Interrupting
   * that thread ends the run with a {@link CancellationException}; the results handed over until
   * then stand. {@code Verifier.matchPairs} also verifies them.
   *
   * @param pairs such as those of {@link ImagePairs}
   */
  public void matchPairs(
      IntFunction<Features> images,
      Iterable<ImagePair> pairs,
      MatchOptions options,
      BiConsumer<ImagePair, List<Match>> results) {
    pairRunner(images, options).run(pairs, results);
  }

  private PairRunner pairRunner(IntFunction<Features> images, MatchOptions options) {
    Rehearsal.callOff();
    return new PairRunner(
        images, store, options.criteria(), workers, Runtime.getRuntime().maxMemory() / 4);
  }

  private Snapshot searchable() {
    return store.trainer().searchable(workers);
  }

  private Snapshot pair(Descriptors query, Features train, Goal goal) {
    Rows queries = Rows.of(query);
    return SingleImage.forQueries(
        train, queries, goal, store.specForPair(train.rows(), queries, workers), workers);
  }

  /** Two neighbours are nearly always asked for so that a ratio test can follow. */
  private static Goal knnGoal(int k) {
    if (k < 1) {
      throw new IllegalArgumentException("k must be at least 1, but is " + k);
    }
    return k == 2 ? Goal.TWO_FOR_ANY_RATIO : Goal.nearest(k);
  }

  private static float checkRadius(float radius) {
    if (!(radius > 0)) {
      throw new IllegalArgumentException(
          "the radius (maxDistance) must be above 0, but is " + radius);
    }
    return radius;
  }
}

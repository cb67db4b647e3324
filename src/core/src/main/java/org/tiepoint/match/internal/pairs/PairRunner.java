package org.tiepoint.match.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.ImageStore;
import org.tiepoint.collection.internal.SingleImage;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;
import org.tiepoint.match.internal.select.Criteria;
import org.tiepoint.match.internal.select.Selection;

/**
 * Matches a stream of pairs a chunk at a time, over a bounded cache of indexed images. They share
 * the axes and cells of the first image, so that each is projected and assigned once for all its
 * pairs.
 */
public final class PairRunner {
  /** Makes the result of a pair from its matches, on the thread that found them. */
  public interface Sequel<R> {
    R apply(ImagePair pair, Features query, Features train, List<Match> matches);
  }

  private static final int PAIRS_PER_THREAD = 8;

  private final ImageCache cache;
  private final ImageStore store;
  private final Criteria criteria;
  private final Workers workers;
  private final Workers serial = Workers.SERIAL.interruptible();

  /** The query of the first pair, once it is indexed. */
  private @Nullable Snapshot pattern;

  /** To be run on the thread that makes it, whose interrupt ends the run. */
  public PairRunner(
      IntFunction<Features> source,
      ImageStore store,
      Criteria criteria,
      Workers workers,
      long cacheBytes) {
    this.cache = new ImageCache(source, cacheBytes);
    this.store = store;
    this.criteria = criteria;
    this.workers = workers.interruptible();
  }

  public void run(Iterable<ImagePair> pairs, BiConsumer<ImagePair, List<Match>> results) {
    run(pairs, (pair, query, train, matches) -> matches, results);
  }

  public <R> void run(
      Iterable<ImagePair> pairs, Sequel<R> sequel, BiConsumer<ImagePair, R> results) {
    List<ImagePair> chunk = new ArrayList<>();
    for (ImagePair pair : pairs) {
      if (!cache.hasRoomFor(pair)) {
        finish(chunk, sequel, results);
      }
      workers.checkInterrupt();
      cache.pin(pair);
      chunk.add(pair);
      if (chunk.size() >= PAIRS_PER_THREAD * workers.threads()) {
        finish(chunk, sequel, results);
      }
    }
    finish(chunk, sequel, results);
  }

  /** Matches the chunk, hands over its results, and empties it. */
  private <R> void finish(
      List<ImagePair> chunk, Sequel<R> sequel, BiConsumer<ImagePair, R> results) {
    index(cache.unindexed());
    AtomicReferenceArray<R> done = new AtomicReferenceArray<>(chunk.size());
    inParallel(chunk.size(), (i, inner) -> done.set(i, match(chunk.get(i), sequel, inner)));
    for (int i = 0; i < chunk.size(); i++) {
      workers.checkInterrupt();
      results.accept(chunk.get(i), done.get(i));
    }
    chunk.clear();
    cache.unpinAll();
  }

  private void index(List<ImageCache.Entry> images) {
    List<IndexSpec> specs = new ArrayList<>();
    for (ImageCache.Entry image : images) {
      // A guided search uses no index.
      specs.add(
          criteria.regions() == null
              ? store.specForPair(image.rows, null, workers)
              : Families.like(store.spec(), SpecTable.EXACT));
    }
    if (pattern == null && !images.isEmpty()) {
      pattern =
          SingleImage.forReuse(
              images.get(0).features, specs.get(0), criteria.goal(), null, workers);
    }
    inParallel(
        images.size(),
        (i, inner) ->
            images.get(i).snapshot =
                SingleImage.forReuse(
                    images.get(i).features, specs.get(i), criteria.goal(), pattern, inner));
  }

  private void inParallel(int count, BiConsumer<Integer, Workers> task) {
    boolean few = count < workers.threads();
    (few ? serial : workers).each(count, i -> task.accept(i, few ? workers : serial));
  }

  private <R> R match(ImagePair pair, Sequel<R> sequel, Workers inner) {
    ImageCache.Entry query = cache.pinned(pair.query());
    ImageCache.Entry train = cache.pinned(pair.train());
    if (query.rows.rows() > 0 && train.rows.rows() > 0) {
      query.rows.checkComparable(query.name(), train.rows, train.name());
    }
    Snapshot target =
        SingleImage.queriedBy(requireNonNull(query.snapshot), requireNonNull(train.snapshot));
    List<Match> matches =
        Selection.matches(query.features, target, query.snapshot, criteria, inner);
    return sequel.apply(pair, query.features, train.features, matches);
  }
}

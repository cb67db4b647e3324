package org.tiepoint.match.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;
import org.tiepoint.match.internal.collection.ImageStore;
import org.tiepoint.match.internal.collection.SingleImage;
import org.tiepoint.match.internal.collection.Snapshot;
import org.tiepoint.match.internal.select.Criteria;
import org.tiepoint.match.internal.select.Selection;

/**
 * Matches a stream of pairs a chunk at a time, over a bounded cache of indexed images. They share
 * the axes and cells of the first image, so that each is projected and assigned once for all its
 * pairs.
 */
public final class PairRunner {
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
    List<ImagePair> chunk = new ArrayList<>();
    for (ImagePair pair : pairs) {
      if (!cache.hasRoomFor(pair)) {
        finish(chunk, results);
      }
      workers.checkInterrupt();
      cache.pin(pair);
      chunk.add(pair);
      if (chunk.size() >= PAIRS_PER_THREAD * workers.threads()) {
        finish(chunk, results);
      }
    }
    finish(chunk, results);
  }

  /** Matches the chunk, hands over its results, and empties it. */
  private void finish(List<ImagePair> chunk, BiConsumer<ImagePair, List<Match>> results) {
    index(cache.unindexed());
    List<List<Match>> matches = new ArrayList<>(Collections.nCopies(chunk.size(), List.of()));
    inParallel(chunk.size(), (i, inner) -> matches.set(i, match(chunk.get(i), inner)));
    for (int i = 0; i < chunk.size(); i++) {
      workers.checkInterrupt();
      results.accept(chunk.get(i), matches.get(i));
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
              : Families.like(store.spec(), Families.EXACT));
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

  private List<Match> match(ImagePair pair, Workers inner) {
    ImageCache.Entry query = cache.pinned(pair.query());
    ImageCache.Entry train = cache.pinned(pair.train());
    if (query.rows.rows() > 0 && train.rows.rows() > 0) {
      query.rows.checkComparable(query.name(), train.rows, train.name());
    }
    Snapshot target =
        SingleImage.queriedBy(requireNonNull(query.snapshot), requireNonNull(train.snapshot));
    return Selection.matches(query.features, target, query.snapshot, criteria, inner);
  }
}

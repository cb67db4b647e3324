package org.tiepoint.match.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;
import org.tiepoint.match.internal.collection.SingleImage;
import org.tiepoint.match.internal.collection.Snapshot;
import org.tiepoint.match.internal.select.Criteria;
import org.tiepoint.match.internal.select.Selection;

/** Matches a stream of pairs a chunk at a time, over a bounded cache of indexed images. */
public final class PairRunner {
  /** An indexed image takes up to about three times its descriptors, and some bookkeeping. */
  private static final int BYTES_PER_DESCRIPTOR_BYTE = 4;

  private static final int BYTES_PER_IMAGE = 4096;

  private record Prepared(Features features, Snapshot snapshot) {
    Rows rows() {
      return Rows.of(features.descriptors());
    }
  }

  private final IntFunction<Features> source;
  private final Criteria criteria;
  private final Workers workers;
  private final long cacheBytes;
  private final Map<Integer, Prepared> cache = new LinkedHashMap<>(16, 0.75f, true);
  private IndexSpec spec;
  private long cachedBytes;

  public PairRunner(
      IntFunction<Features> source,
      IndexSpec spec,
      Criteria criteria,
      Workers workers,
      long cacheBytes) {
    this.source = source;
    // A guided search uses no index.
    this.spec = criteria.regions() == null ? spec : Families.like(spec, Families.EXACT);
    this.criteria = criteria;
    this.workers = workers;
    this.cacheBytes = cacheBytes;
  }

  public void run(Iterable<ImagePair> pairs, BiConsumer<ImagePair, List<Match>> results) {
    Iterator<ImagePair> remaining = pairs.iterator();
    while (remaining.hasNext()) {
      List<ImagePair> chunk = new ArrayList<>();
      while (remaining.hasNext() && chunk.size() < 8 * workers.threads()) {
        chunk.add(remaining.next());
      }
      Map<Integer, Prepared> images = prepare(chunk);
      List<List<Match>> matches = new ArrayList<>(Collections.nCopies(chunk.size(), List.of()));
      inParallel(chunk.size(), (i, inner) -> matches.set(i, match(chunk.get(i), images, inner)));
      for (int i = 0; i < chunk.size(); i++) {
        results.accept(chunk.get(i), matches.get(i));
      }
      evict();
    }
  }

  private void inParallel(int count, BiConsumer<Integer, Workers> task) {
    boolean few = count < workers.threads();
    (few ? Workers.SERIAL : workers)
        .each(count, i -> task.accept(i, few ? workers : Workers.SERIAL));
  }

  private List<Match> match(ImagePair pair, Map<Integer, Prepared> images, Workers inner) {
    Prepared query = requireNonNull(images.get(pair.query()));
    Prepared train = requireNonNull(images.get(pair.train()));
    if (query.rows().rows() > 0 && !train.snapshot.isEmpty()) {
      query
          .rows()
          .checkComparable(name(pair.query(), query), train.rows(), name(pair.train(), train));
    }
    return Selection.matches(query.features, train.snapshot, query.snapshot, criteria, inner);
  }

  private static String name(int number, Prepared image) {
    return "image " + image.features.name().orElse(Integer.toString(number));
  }

  private Map<Integer, Prepared> prepare(List<ImagePair> chunk) {
    Map<Integer, Prepared> images = new HashMap<>();
    Map<Integer, Features> loaded = new LinkedHashMap<>();
    for (ImagePair pair : chunk) {
      for (int image : new int[] {pair.query(), pair.train()}) {
        Prepared cached = cache.get(image);
        if (cached != null) {
          images.put(image, cached);
        } else {
          loaded.computeIfAbsent(image, source::apply);
        }
      }
    }
    List<Features> features = List.copyOf(loaded.values());
    tuneOnce(features);
    Prepared[] prepared = new Prepared[features.size()];
    inParallel(
        prepared.length,
        (i, inner) ->
            prepared[i] =
                new Prepared(features.get(i), SingleImage.forReuse(features.get(i), spec, inner)));
    int next = 0;
    for (int image : loaded.keySet()) {
      images.put(image, prepared[next]);
      cache.put(image, prepared[next]);
      cachedBytes += size(prepared[next++]);
    }
    return images;
  }

  private void tuneOnce(List<Features> images) {
    for (Features image : images) {
      if (spec.name().equals(Families.TUNED) && image.descriptors().rows() > 0) {
        spec = requireNonNull(SingleImage.forReuse(image, spec, workers).tuning()).spec();
      }
    }
  }

  private static long size(Prepared image) {
    return BYTES_PER_IMAGE + BYTES_PER_DESCRIPTOR_BYTE * image.rows().sizeInBytes();
  }

  private void evict() {
    for (Iterator<Prepared> oldest = cache.values().iterator();
        cachedBytes > cacheBytes;
        oldest.remove()) {
      cachedBytes -= size(oldest.next());
    }
  }
}

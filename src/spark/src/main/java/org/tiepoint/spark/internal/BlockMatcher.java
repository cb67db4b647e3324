package org.tiepoint.spark.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.Row;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import scala.Tuple2;

/** Matches the image pairs of one block pair in a task, by the call that one machine makes. */
public final class BlockMatcher implements Serializable {
  private static final long serialVersionUID = 1;

  private final String spec;
  private final MatchOptions options;

  public BlockMatcher(String spec, MatchOptions options) {
    this.spec = spec;
    this.options = requireNonNull(options, "options");
  }

  /** All pairs between a block and a later one, or within a block that is given twice. */
  Iterator<Row> all(List<PackedImage> first, List<PackedImage> second) throws IOException {
    List<PackedImage> images = byId(first);
    List<PackedImage> later = byId(second);
    if (images.get(0).id == later.get(0).id) {
      return match(images, ImagePairs.exhaustive(images.size()));
    }
    int split = images.size();
    images.addAll(later);
    return match(
        images,
        () ->
            IntStream.range(0, split)
                .boxed()
                .flatMap(
                    query ->
                        IntStream.range(split, images.size())
                            .mapToObj(train -> new ImagePair(query, train)))
                .iterator());
  }

  Iterator<Row> listed(Iterable<PackedImage> given, Iterable<Tuple2<Long, Long>> list)
      throws IOException {
    List<PackedImage> images = byId(given);
    long[] ids = images.stream().mapToLong(image -> image.id).toArray();
    List<ImagePair> pairs = new ArrayList<>();
    for (Tuple2<Long, Long> pair : list) {
      pairs.add(
          new ImagePair(Arrays.binarySearch(ids, pair._1()), Arrays.binarySearch(ids, pair._2())));
    }
    pairs.sort(Comparator.comparingInt(ImagePair::query).thenComparingInt(ImagePair::train));
    return match(images, pairs);
  }

  private static List<PackedImage> byId(Iterable<PackedImage> images) {
    List<PackedImage> sorted = new ArrayList<>();
    images.forEach(sorted::add);
    sorted.sort(Comparator.comparingLong(image -> image.id));
    return sorted;
  }

  private Iterator<Row> match(List<PackedImage> images, Iterable<ImagePair> pairs)
      throws IOException {
    MatchSpool spool = new MatchSpool();
    Tasks.onOwnCores(Matcher.create(spec))
        .matchPairs(
            image -> images.get(image).features(),
            pairs,
            options,
            (pair, matches) -> {
              if (TaskContext.get().isInterrupted()) {
                throw new TaskKilledException();
              }
              spool.add(images.get(pair.query()).id, images.get(pair.train()).id, matches);
            });
    return spool.rows();
  }
}

package org.tiepoint.spark.internal;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImagePairs;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import scala.Tuple2;

/** Matches the image pairs of one block pair in a task, by the call that one machine makes. */
final class BlockMatcher implements Serializable {
  private static final long serialVersionUID = 1;

  private final String spec;
  private final MatchOptions options;

  /** The query of the job's first pair, whose axes and cells all images share. */
  private final Broadcast<PackedImage> pattern;

  BlockMatcher(String spec, MatchOptions options, Broadcast<PackedImage> pattern) {
    this.pattern = pattern;
    this.spec = spec;
    this.options = options;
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

  /** A first pair, of the pattern and a blank image, trains the task as one machine would be. */
  private Iterator<Row> match(List<PackedImage> images, Iterable<ImagePair> pairs)
      throws IOException {
    ImagePair lead = new ImagePair(images.size(), images.size() + 1);
    List<Features> leading =
        List.of(pattern.value().features(), Features.of(Descriptors.ofBytes(new byte[0], 1)));
    MatchSpool spool = new MatchSpool();
    Tasks.onOwnCores(Matcher.create(spec))
        .matchPairs(
            image ->
                image < images.size()
                    ? images.get(image).features()
                    : leading.get(image - images.size()),
            () ->
                Stream.concat(Stream.of(lead), StreamSupport.stream(pairs.spliterator(), false))
                    .iterator(),
            options,
            (pair, matches) -> {
              if (TaskContext.get().isInterrupted()) {
                throw new TaskKilledException();
              } else if (!pair.equals(lead)) {
                spool.add(images.get(pair.query()).id, images.get(pair.train()).id, matches);
              }
            });
    return spool.rows();
  }
}

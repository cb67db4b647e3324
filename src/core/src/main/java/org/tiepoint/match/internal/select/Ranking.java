package org.tiepoint.match.internal.select;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.ImageVotes;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.match.PairFilter;
import org.tiepoint.match.internal.collection.Search;

/** Ranks the images of a collection by the votes of a query's rows. */
public final class Ranking {
  private static final int VOTING_NEIGHBOURS = 12;
  private static final int VOTING_ROWS = 2_000_000;
  private static final int VOTING_QUERIES = 4000;

  private Ranking() {}

  public static List<ImageVotes> rank(
      Matcher matcher, Descriptors query, @Nullable PairFilter filter) {
    return votes(matcher.knn(query, VOTING_NEIGHBOURS, filter));
  }

  /** A ratio test per image: the rival is the image's next neighbour, or else the last of all. */
  private static List<ImageVotes> votes(Neighbors neighbors) {
    Map<Integer, Integer> votes = new TreeMap<>();
    IntOpenHashSet seen = new IntOpenHashSet();
    for (int query = 0; query < neighbors.queries(); query++) {
      int count = neighbors.count(query);
      seen.clear();
      for (int rank = 0; rank < count; rank++) {
        int image = neighbors.image(query, rank);
        if (!seen.add(image)) {
          continue;
        }
        int rival = rank + 1;
        while (rival < count && neighbors.image(query, rival) != image) {
          rival++;
        }
        boolean unrivalled = rival == count && count < VOTING_NEIGHBOURS;
        if (unrivalled
            || Search.USUAL_TEST.passes(
                neighbors.distance(query, rank),
                neighbors.distance(query, Math.min(rival, count - 1)))) {
          votes.merge(image, 1, Integer::sum);
        }
      }
    }
    return votes.entrySet().stream()
        .map(entry -> new ImageVotes(entry.getKey(), entry.getValue()))
        .sorted(Comparator.comparingInt(ImageVotes::votes).reversed())
        .toList();
  }

  public static List<ImagePair> likelyPairs(
      int images, IntFunction<Features> source, int perImage, Matcher settings) {
    Matcher shared = settings.copy();
    shared.clear();
    for (int image = 0; image < images; image++) {
      shared.add(sample(source.apply(image), Math.max(16, VOTING_ROWS / images)));
    }
    Set<ImagePair> pairs =
        new TreeSet<>(Comparator.comparingInt(ImagePair::query).thenComparingInt(ImagePair::train));
    for (int image = 0; image < images; image++) {
      int self = image;
      shared
          .rank(sample(source.apply(image), VOTING_QUERIES), (query, other, row) -> other != self)
          .stream()
          .limit(perImage)
          .forEach(
              votes ->
                  pairs.add(
                      new ImagePair(Math.min(self, votes.image()), Math.max(self, votes.image()))));
    }
    return List.copyOf(pairs);
  }

  private static Rows sample(Features features, int most) {
    Rows rows = Rows.of(features.descriptors());
    return rows.select(Ids.sample(Ids.upTo(rows.rows()), most, new SplittableRandom(0)));
  }
}

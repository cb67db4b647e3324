package org.tiepoint.match.internal.select;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.match.Match;

/** The filters that look only at a list of matches. Each takes and returns it in query order. */
final class MatchFilters {
  private static final int ROTATION_BINS = 30;
  private static final int KEPT_BINS = 3;

  private MatchFilters() {}

  private static List<Match> nearestFirst(List<Match> matches) {
    List<Match> sorted = new ArrayList<>(matches);
    sorted.sort(Comparator.comparingDouble(Match::distance));
    return sorted;
  }

  private static List<Match> inQueryOrder(List<Match> matches) {
    matches.sort(Comparator.comparingInt(Match::query));
    return matches;
  }

  static Collection<List<Match>> byImage(List<Match> matches) {
    return matches.stream().collect(Collectors.groupingBy(Match::image)).values();
  }

  static List<Match> best(List<Match> matches, int count) {
    return matches.size() <= count
        ? matches
        : inQueryOrder(nearestFirst(matches).subList(0, count));
  }

  static List<Match> oneToOne(List<Match> matches, @Nullable IntBinaryOperator landmarks) {
    Long2IntOpenHashMap holders = new Long2IntOpenHashMap(matches.size());
    holders.defaultReturnValue(-1);
    boolean[] beaten = new boolean[matches.size()];
    for (int i = 0; i < beaten.length; i++) {
      long target = target(matches.get(i), landmarks);
      int holder = holders.putIfAbsent(target, i);
      if (holder >= 0 && matches.get(i).distance() < matches.get(holder).distance()) {
        holders.put(target, i);
        beaten[holder] = true;
      } else if (holder >= 0) {
        beaten[i] = true;
      }
    }
    List<Match> kept = new ArrayList<>();
    for (int i = 0; i < beaten.length; i++) {
      if (!beaten[i]) {
        kept.add(matches.get(i));
      }
    }
    return kept;
  }

  /** The landmark of a match if it has one, or else its image and row. */
  private static long target(Match match, @Nullable IntBinaryOperator landmarks) {
    int landmark = landmarks == null ? -1 : landmarks.applyAsInt(match.image(), match.row());
    return landmark >= 0 ? ~(long) landmark : (long) match.image() << 32 | match.row();
  }

  /** Each train image has its own histogram, since each is turned differently. */
  static List<Match> commonRotations(List<Match> matches, ToDoubleFunction<Match> degrees) {
    ToIntFunction<Match> bin =
        match ->
            (int)
                Math.floorMod(
                    Math.round(degrees.applyAsDouble(match) * ROTATION_BINS / 360),
                    (long) ROTATION_BINS);
    List<Match> kept = new ArrayList<>();
    for (List<Match> group : byImage(matches)) {
      int[] counts = new int[ROTATION_BINS];
      group.forEach(match -> counts[bin.applyAsInt(match)]++);
      int[] fullest = Ids.upTo(ROTATION_BINS);
      IntArrays.stableSort(fullest, (a, b) -> counts[b] - counts[a]);
      boolean[] keeps = new boolean[ROTATION_BINS];
      for (int rank = 0; rank < KEPT_BINS; rank++) {
        keeps[fullest[rank]] = 10L * counts[fullest[rank]] >= counts[fullest[0]];
      }
      group.stream().filter(match -> keeps[bin.applyAsInt(match)]).forEach(kept::add);
    }
    return inQueryOrder(kept);
  }
}

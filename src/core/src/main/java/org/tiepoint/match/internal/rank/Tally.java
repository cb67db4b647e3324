package org.tiepoint.match.internal.rank;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.tiepoint.match.Match;

/**
 * The votes for one image. Each of its rows keeps only its nearest voter, so that a texture that
 * the query repeats counts once.
 */
final class Tally {
  final int image;
  private final Int2IntOpenHashMap slotOfRow = new Int2IntOpenHashMap(4);
  private final IntArrayList queries = new IntArrayList(4);
  private final FloatArrayList distances = new FloatArrayList(4);
  private final FloatArrayList weights = new FloatArrayList(4);

  Tally(int image) {
    this.image = image;
    slotOfRow.defaultReturnValue(-1);
  }

  void add(int query, int row, float distance, float weight) {
    int slot = slotOfRow.putIfAbsent(row, queries.size());
    if (slot < 0) {
      queries.add(query);
      distances.add(distance);
      weights.add(weight);
    } else if (distance < distances.getFloat(slot)) {
      queries.set(slot, query);
      distances.set(slot, distance);
      weights.set(slot, weight);
    }
  }

  double weight() {
    double sum = 0;
    for (int slot = 0; slot < weights.size(); slot++) {
      sum += weights.getFloat(slot);
    }
    return sum;
  }

  List<Match> matches() {
    List<Match> matches = new ArrayList<>();
    for (var vote : slotOfRow.int2IntEntrySet()) {
      int slot = vote.getIntValue();
      matches.add(
          new Match(queries.getInt(slot), image, vote.getIntKey(), distances.getFloat(slot)));
    }
    matches.sort(Comparator.comparingInt(Match::query).thenComparingInt(Match::row));
    return List.copyOf(matches);
  }
}

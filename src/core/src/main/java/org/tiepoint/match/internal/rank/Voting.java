package org.tiepoint.match.internal.rank;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Locator;
import org.tiepoint.collection.internal.Search;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/**
 * A ratio test for each image, from one search of them all. A neighbour's rival is the next one
 * from its own image. If the list holds none, the <em>horizon</em> stands in: the distance at which
 * the list has reached unrelated features. A list that copies have filled is searched again,
 * longer.
 */
final class Voting {
  private static final int NEIGHBOURS = 12;
  private static final int GROWTH = 4;

  /** A list reaches its horizon once it has held so many different features. */
  private static final int DIFFERENT = 4;

  /** Lists hold this many copies, or more if more images are wanted. */
  private static final int LONGEST = 768;

  private static final int NEIGHBOURS_AT_ONCE = 1 << 20;
  private static final int REPEATED = -1;

  private final Snapshot snapshot;
  private final Locator locator;
  private final RatioTest test;
  private final @Nullable PairFilter filter;
  private final Workers workers;
  private final CopyDetector copies;
  private final Int2ObjectOpenHashMap<Tally> tallies = new Int2ObjectOpenHashMap<>();

  /** For each image, by its slot in the locator, its first rank in the list at hand, or -1. */
  private final int[] firstRank;

  Voting(Snapshot snapshot, RatioTest test, @Nullable PairFilter filter, Workers workers) {
    this.snapshot = snapshot;
    this.locator = snapshot.locator();
    this.test = test;
    this.filter = filter;
    this.workers = workers;
    this.copies = new CopyDetector(snapshot);
    this.firstRank = new int[locator.images().length];
    Arrays.fill(firstRank, -1);
  }

  Collection<Tally> count(Rows query, int top) {
    int[] open = Ids.upTo(query.rows());
    for (int k = NEIGHBOURS; open.length > 0; k *= GROWTH) {
      boolean last = k >= LONGEST && k > top;
      IntArrayList crowded = new IntArrayList();
      int step = Math.max(1, NEIGHBOURS_AT_ONCE / k);
      for (int from = 0; from < open.length; from += step) {
        int[] voters = Arrays.copyOfRange(open, from, Math.min(open.length, from + step));
        Collector found = nearest(query, voters, k);
        for (int i = 0; i < voters.length; i++) {
          if (found.count(i) > 0 && !vote(voters[i], found, i, k, last)) {
            crowded.add(voters[i]);
          }
        }
      }
      open = crowded.toIntArray();
    }
    return tallies.values();
  }

  private Collector nearest(Rows query, int[] voters, int k) {
    PairFilter pairs = filter;
    PairFilter renumbered =
        pairs == null ? null : (i, image, row) -> pairs.allows(voters[i], image, row);
    return new Search(snapshot, renumbered, workers)
        .run(
            voters.length == query.rows() ? query : query.select(voters),
            Goal.standingOut(k, test));
  }

  /** Casts one row's votes, unless its list must be longer first. */
  private boolean vote(int voter, Collector found, int position, int k, boolean last) {
    int count = found.count(position);
    int[] rows = new int[count];
    int[] images = new int[count];
    float[] distances = new float[count];
    for (int rank = 0; rank < count; rank++) {
      rows[rank] = Ranked.id(found.get(position, rank));
      images[rank] = locator.slot(rows[rank]);
      distances[rank] = Ranking.notNegative(Ranked.value(found.get(position, rank)));
    }
    int[] rivals = rivals(images);
    int end = count;
    float horizon = Float.POSITIVE_INFINITY;
    if (count == k || count > NEIGHBOURS) {
      float spacing = copies.spacing(rows[0]);
      end = Math.max(NEIGHBOURS - 1, pastCopies(rows, rivals, spacing));
      if (end < count) {
        horizon = distances[end];
      } else if (count == k && !last) {
        return false;
      } else if (count == k) {
        horizon = spacing;
      }
    }
    for (int rank = 0; rank < end; rank++) {
      if (rivals[rank] != REPEATED) {
        float rival = rivals[rank] < end ? distances[rivals[rank]] : horizon;
        if (test.passes(distances[rank], rival)) {
          // A vote that only just passes, as those of chance do, weighs next to nothing.
          float weight = 1 - distances[rank] / (test.ratio() * rival);
          tallies
              .computeIfAbsent(locator.images()[images[rank]], Tally::new)
              .add(voter, locator.row(rows[rank]), distances[rank], weight);
        }
      }
    }
    return true;
  }

  /**
   * For an image's first neighbour, the rank of its second, or the length of the list if there is
   * none. For its later ones, {@link #REPEATED}.
   */
  private int[] rivals(int[] images) {
    int[] rivals = new int[images.length];
    for (int rank = 0; rank < images.length; rank++) {
      int first = firstRank[images[rank]];
      if (first < 0) {
        firstRank[images[rank]] = rank;
        rivals[rank] = images.length;
      } else {
        rivals[first] = Math.min(rivals[first], rank);
        rivals[rank] = REPEATED;
      }
    }
    for (int image : images) {
      firstRank[image] = -1;
    }
    return rivals;
  }

  /** The rank at which the list has held enough different features, or else its length. */
  private int pastCopies(int[] rows, int[] rivals, float spacing) {
    int[] different = new int[DIFFERENT];
    int count = 0;
    for (int rank = 0; rank < rows.length; rank++) {
      boolean copy = false;
      for (int i = count - 1; i >= 0 && !copy && rivals[rank] != REPEATED; i--) {
        copy = copies.areCopies(different[i], rows[rank], spacing);
      }
      if (!copy) {
        different[count++] = rows[rank];
        if (count == DIFFERENT) {
          return rank;
        }
      }
    }
    return rows.length;
  }
}

package org.tiepoint.match;

import java.util.Objects;
import org.tiepoint.collection.internal.Locator;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.search.internal.Collector;

/** For each query, its neighbours by rising distance, then by image and row. Immutable. */
public final class Neighbors {
  private final Collector found;
  private final Locator locator;

  Neighbors(Collector found, Snapshot snapshot) {
    this.found = found;
    this.locator = snapshot.locator();
  }

  /** The number of queries. */
  public int queries() {
    return found.queries();
  }

  /** How many neighbours this query has; fewer than k where fewer rows could match. */
  public int count(int query) {
    return found.count(query);
  }

  /** The neighbour's image number; 0 in the pair forms. */
  public int image(int query, int rank) {
    return locator.image(Ranked.id(get(query, rank)));
  }

  /** The neighbour's row within its image. */
  public int row(int query, int rank) {
    return locator.row(Ranked.id(get(query, rank)));
  }

  /** The true distance, in the units of the metric. */
  public float distance(int query, int rank) {
    return Ranked.value(get(query, rank));
  }

  private long get(int query, int rank) {
    return found.get(query, Objects.checkIndex(rank, count(query)));
  }
}

package org.tiepoint.match;

import java.util.List;

/**
 * A stored image in a ranking.
 *
 * @param score from 0 to 1, which is the query itself. It can be compared across queries.
 * @param matches the features that voted for it, one-to-one, in query order
 */
public record RankedImage(int image, float score, List<Match> matches) {
  /** How many of the image's features a query feature matches, clear of its rivals. */
  public int votes() {
    return matches.size();
  }
}

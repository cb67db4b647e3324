package org.tiepoint.compat.internal;

import java.util.Arrays;
import java.util.List;
import org.tiepoint.match.Match;
import org.tiepoint.match.Neighbors;

/**
 * Rows of matches, flat, as OpenCV lays out a {@code DMatch}: query, train and image index, and the
 * bits of the distance.
 *
 * @param starts the first match of each row, and last the number of matches
 */
public record MatchTable(int[] starts, int[] fields) {
  public static final int FIELDS = 4;

  static final MatchTable NONE = new MatchTable(new int[1], new int[0]);

  static MatchTable of(Neighbors neighbors) {
    int queries = neighbors.queries();
    int[] starts = new int[queries + 1];
    for (int query = 0; query < queries; query++) {
      starts[query + 1] = starts[query] + neighbors.count(query);
    }
    MatchTable table = new MatchTable(starts, new int[FIELDS * starts[queries]]);
    for (int query = 0; query < queries; query++) {
      table.setRow(query, neighbors);
    }
    return table;
  }

  /** A row for each of {@code queries}, from matches in query order. */
  public static MatchTable of(List<Match> matches, int queries) {
    MatchTable table = new MatchTable(new int[queries + 1], new int[FIELDS * matches.size()]);
    int at = 0;
    for (Match match : matches) {
      table.set(at++, match.query(), match.row(), match.image(), match.distance());
    }
    at = 0;
    for (int query = 0; query < queries; query++) {
      at += at < matches.size() && table.fields[FIELDS * at] == query ? 1 : 0;
      table.starts[query + 1] = at;
    }
    return table;
  }

  private void setRow(int query, Neighbors neighbors) {
    for (int rank = 0; rank < count(query); rank++) {
      set(
          starts[query] + rank,
          query,
          neighbors.row(query, rank),
          neighbors.image(query, rank),
          neighbors.distance(query, rank));
    }
  }

  private void set(int match, int query, int row, int image, float distance) {
    fields[FIELDS * match] = query;
    fields[FIELDS * match + 1] = row;
    fields[FIELDS * match + 2] = image;
    fields[FIELDS * match + 3] = Float.floatToRawIntBits(distance);
  }

  public int rows() {
    return starts.length - 1;
  }

  public int count(int row) {
    return starts[row + 1] - starts[row];
  }

  public int matches() {
    return fields.length / FIELDS;
  }

  public MatchTable withoutEmptyRows() {
    int[] kept = new int[starts.length];
    int rows = 0;
    for (int row = 0; row < rows(); row++) {
      if (count(row) > 0) {
        kept[++rows] = starts[row + 1];
      }
    }
    return new MatchTable(Arrays.copyOf(kept, rows + 1), fields);
  }
}

package org.tiepoint.kernel.internal.tile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.quantize.PointTable;
import org.tiepoint.kernel.internal.quantize.Points;

/** Both forms of tile against naive loops, so a query's company cannot change its result. */
class PointTileTest {
  private record Hit(int position, int row, int score) {}

  private static final Comparator<Hit> LEAST_FIRST =
      Comparator.comparingInt(Hit::score).thenComparingInt(Hit::row);

  /** Near the origin, where scores tie, and on the surface of the ball, where they are greatest. */
  private static Points points(int count, int coordinates, Random random) {
    Points points = new Points(count, coordinates);
    for (int position = 0; position < count; position++) {
      int range = random.nextBoolean() ? 2 : 300;
      points.set(position, random.ints(coordinates, -range, range + 1).toArray());
    }
    return points;
  }

  private static List<Hit> scores(Points queries, int position, Points rows) {
    List<Hit> hits = new ArrayList<>();
    for (int row = 0; row < rows.count; row++) {
      int score = rows.halfNorms[row];
      for (int axis = 0; axis < 2 * rows.stride; axis++) {
        score -= queries.coordinate(position, axis) * rows.coordinate(row, axis);
      }
      hits.add(new Hit(position, row, score));
    }
    hits.sort(LEAST_FIRST);
    return hits;
  }

  private static List<Hit> listed(PointTile tile, int hits, int position) {
    return IntStream.range(0, hits)
        .filter(i -> tile.hitPositions[i] == position)
        .map(i -> tile.hitEntries[i])
        .mapToObj(entry -> new Hit(position, PointTile.row(entry), PointTile.score(entry)))
        .sorted(LEAST_FIRST)
        .toList();
  }

  @Property(seed = "1", tries = 60)
  void listsTheLeastTwoAndThenThoseBelowTheLimit(
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(min = 1, max = PointTile.STRETCH) int rowCount,
      @ForAll @IntRange(min = 1, max = 7) int groups,
      @ForAll boolean inLanes,
      @ForAll long seed) {
    Random random = new Random(seed);
    Points queries = points(count, groups * Points.GROUP, random);
    Points rows = points(rowCount, groups * Points.GROUP, random);
    PointTable table = PointTable.of(rows, Ids.upTo(rowCount));
    int[] limits = random.ints(count, -2000, PointTile.NO_LIMIT + 1).toArray();
    PointTile tile = inLanes ? new LaneTile(queries, count, rowCount) : new RowTile(queries);

    for (int position = 0; position < count; position++) {
      int from = inLanes ? 0 : position & -2;
      tile.load(Ids.upTo(count), from, count, table.stride());
      List<Hit> expected = scores(queries, position, rows);
      int limit = limits[position], two = Math.min(2, rowCount);
      assertThat(PointTile.row(tile.least(table)[position - from])).isEqualTo(expected.get(0).row);
      tile.score(table, 0);
      assertThat(listed(tile, tile.listLeastTwo(), position)).isEqualTo(expected.subList(0, two));
      assertThat(listed(tile, tile.listBelow(limits), position))
          .isEqualTo(expected.stream().skip(two).filter(hit -> hit.score < limit).toList());
    }
  }
}

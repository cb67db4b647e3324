package org.tiepoint.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.match.Match;
import org.tiepoint.match.Neighbors;
import org.tiepoint.match.PairFilter;

/** Every distance by its definition, in doubles. It shares no arithmetic with the library. */
public final class BruteForce {
  public static final Comparator<Match> ORDER =
      (a, b) ->
          a.distance() != b.distance()
              ? Float.compare(a.distance(), b.distance())
              : a.image() != b.image() ? a.image() - b.image() : a.row() - b.row();

  private final Metric metric;

  /** {@code [query][image][row]}; NaN for a pair that may not match. */
  private final float[][][] distances;

  /** Whether the library's float sums are free of rounding, so that ties are true ties. */
  private final boolean whole;

  public BruteForce(Descriptors queries, List<Descriptors> images, Metric metric) {
    this(queries, images, metric, (query, image, row) -> true);
  }

  public BruteForce(
      Descriptors queries, List<Descriptors> images, Metric metric, PairFilter filter) {
    this.metric = metric;
    this.distances = new float[queries.rows()][images.size()][];
    float[] a = queries.toFloats();
    boolean allWhole = metric != Metric.COSINE && isWhole(a);
    for (int image = 0; image < images.size(); image++) {
      float[] b = images.get(image).toFloats();
      allWhole &= isWhole(b);
      for (int query = 0; query < distances.length; query++) {
        float[] rows = new float[images.get(image).rows()];
        for (int row = 0; row < rows.length; row++) {
          rows[row] =
              filter.allows(query, image, row)
                  ? between(a, query, b, row, queries.width())
                  : Float.NaN;
        }
        distances[query][image] = rows;
      }
    }
    this.whole = allWhole;
  }

  private static boolean isWhole(float[] values) {
    for (float value : values) {
      if (value != ((int) value & 0xFF)) {
        return false;
      }
    }
    return true;
  }

  private float between(float[] a, int query, float[] b, int row, int width) {
    double sum = 0;
    double aa = 0;
    double bb = 0;
    for (int d = 0; d < width; d++) {
      double x = a[query * width + d];
      double y = b[row * width + d];
      aa += x * x;
      bb += y * y;
      sum +=
          switch (metric) {
            case L2, SQUARED_L2 -> (x - y) * (x - y);
            case L1 -> Math.abs(x - y);
            case HAMMING -> Integer.bitCount((int) x ^ (int) y);
            case HAMMING2 -> differingPairs((int) x ^ (int) y);
            case COSINE, INNER_PRODUCT -> x * y;
          };
    }
    if (metric == Metric.COSINE) {
      return (float) (1 - sum / Math.sqrt(aa * bb));
    } else if (!Float.isFinite((float) sum)) {
      return Float.NaN;
    }
    // As in OpenCV, the root is taken of the sum as a float.
    return (float)
        (metric == Metric.L2
            ? Math.sqrt((float) sum)
            : metric == Metric.INNER_PRODUCT ? 1 - sum : sum);
  }

  private static int differingPairs(int bits) {
    int count = 0;
    for (int rest = bits; rest != 0; rest >>= 2) {
      count += (rest & 3) == 0 ? 0 : 1;
    }
    return count;
  }

  public int queries() {
    return distances.length;
  }

  /** All rows that the query may match, nearest first. */
  public List<Match> ranking(int query) {
    return within(query, Float.POSITIVE_INFINITY);
  }

  private List<Match> within(int query, float radius) {
    List<Match> matches = new ArrayList<>();
    for (int image = 0; image < distances[query].length; image++) {
      for (int row = 0; row < distances[query][image].length; row++) {
        if (distances[query][image][row] <= radius) {
          matches.add(new Match(query, image, row, distances[query][image][row]));
        }
      }
    }
    matches.sort(ORDER);
    return matches;
  }

  private List<Match> nearest(int query, int k) {
    float[] least = new float[Math.min(k, candidates(query))];
    Arrays.fill(least, Float.POSITIVE_INFINITY);
    if (least.length == 0) {
      return List.of();
    }
    for (float[] image : distances[query]) {
      for (float distance : image) {
        if (distance < least[least.length - 1]) {
          least[least.length - 1] = distance;
          Arrays.sort(least);
        }
      }
    }
    return within(query, least[least.length - 1]).subList(0, least.length);
  }

  private int candidates(int query) {
    int count = 0;
    for (float[] image : distances[query]) {
      for (float distance : image) {
        count += Float.isNaN(distance) ? 0 : 1;
      }
    }
    return count;
  }

  /** Squares below the least float vanish, which bounds how small a distance can be told. */
  private float tolerance(float distance) {
    boolean fromOne = metric == Metric.COSINE || metric == Metric.INNER_PRODUCT;
    return whole ? 0 : 1e-5f * Math.abs(distance) + (fromOne ? 1e-5f : 1e-21f);
  }

  /** What any index owes: allowed rows, each once, at their true distances, in order. */
  private void assertTruthful(List<List<Match>> lists) {
    assertEquals(distances.length, lists.size(), "number of lists");
    for (List<Match> list : lists) {
      for (int rank = 0; rank < list.size(); rank++) {
        Match match = list.get(rank);
        float truth = distances[match.query()][match.image()][match.row()];
        assertTrue(
            Math.abs(truth - match.distance()) <= tolerance(truth),
            () -> match + " is truly at " + truth + " by " + metric);
        assertTrue(
            rank == 0 || ORDER.compare(list.get(rank - 1), match) < 0,
            () -> match + " is repeated or out of order");
      }
    }
  }

  /** Checks that lists are truthful and full, and returns the share that begin with the nearest. */
  public double checkNearest(Neighbors found, int k) {
    return checkNearest(Samples.lists(found), k);
  }

  public double checkNearest(List<List<Match>> lists, int k) {
    assertTruthful(lists);
    int hits = 0;
    for (int query = 0; query < lists.size(); query++) {
      List<Match> list = lists.get(query);
      assertEquals(Math.min(k, candidates(query)), list.size(), "neighbours of query " + query);
      float best = list.isEmpty() ? 0 : nearest(query, 1).get(0).distance();
      hits += list.isEmpty() || list.get(0).distance() <= best + tolerance(best) ? 1 : 0;
    }
    return (double) hits / lists.size();
  }

  public void assertExactNearest(Neighbors found, int k) {
    assertExactNearest(Samples.lists(found), k);
  }

  public void assertExactNearest(List<List<Match>> lists, int k) {
    assertTruthful(lists);
    for (int query = 0; query < lists.size(); query++) {
      List<Match> expected = nearest(query, k);
      List<Match> actual = lists.get(query);
      assertEquals(expected.size(), actual.size(), "neighbours of query " + query);
      for (int rank = 0; rank < expected.size(); rank++) {
        float distance = expected.get(rank).distance();
        if (whole || Math.abs(distance - actual.get(rank).distance()) > tolerance(distance)) {
          assertEquals(expected.get(rank), actual.get(rank), "rank " + rank + " by " + metric);
        }
      }
    }
  }

  /** Checks that lists are truthful and inside the radius, and returns the share of rows found. */
  public double checkWithin(Neighbors found, float radius) {
    return checkWithin(Samples.lists(found), radius);
  }

  public double checkWithin(List<List<Match>> lists, float radius) {
    assertTruthful(lists);
    float surelyInside = radius - tolerance(radius);
    int expected = 0;
    int hits = 0;
    for (int query = 0; query < lists.size(); query++) {
      expected += within(query, surelyInside).size();
      for (Match match : lists.get(query)) {
        assertTrue(match.distance() <= radius, () -> match + " is beyond " + radius);
        hits += distances[query][match.image()][match.row()] <= surelyInside ? 1 : 0;
      }
    }
    assertTrue(expected > 0, "the radius holds no row, so it tests nothing");
    return (double) hits / expected;
  }

  /** The distance of a typical query's k-th neighbour. */
  public float radiusHolding(int k) {
    float[] radii = new float[distances.length];
    for (int query = 0; query < radii.length; query++) {
      List<Match> nearest = nearest(query, k);
      radii[query] = nearest.isEmpty() ? 0 : nearest.get(nearest.size() - 1).distance();
    }
    Arrays.sort(radii);
    return Math.max(1e-3f, radii[radii.length / 2]);
  }
}

package org.tiepoint.index.internal.ivf.codec.signs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Many centres to code a query about. A rotation is linear, so the query is rotated once, and each
 * rotated centre is taken from it. Both are kept in lanes as {@link SignEncoder} has them, but
 * eight to a long. That blurs an angle by a few degrees, so for small ones the query is rotated
 * anew.
 */
public final class RotatedCentres {
  private static final float LEAST_SQUARED_ANGLE = 1 / 9f;
  private static final long ONE_PER_LANE = 0x0101010101010101L;
  private static final long SIGN_PER_LANE = ONE_PER_LANE << 7;

  /**
   * The deviation of a residual must lie between these. Below, it is lost in rounding; above, it
   * overflows its lane.
   */
  private static final float LEAST_DEVIATION = 8, USUAL_DEVIATION = 17, MOST_DEVIATION = 36;

  private final SignEncoder.Rotation rotation;
  private final SignEncoder.Centre[] centres;
  private final float[] radii;
  private final MetricSpace points;
  private final float[] origin;
  private final float gain;
  private final long[] @Nullable [] rotated;

  /**
   * @param radii the usual distance from each centre to its rows
   */
  public RotatedCentres(
      MetricSpace space,
      SignEncoder.Rotation rotation,
      SignEncoder.Centre[] centres,
      float[] radii) {
    this.rotation = rotation;
    this.centres = centres;
    this.radii = radii;
    int width = space.dimensions();
    float[] coordinates = new float[centres.length * width];
    for (int i = 0; i < centres.length; i++) {
      System.arraycopy(centres[i].point(), 0, coordinates, i * width, width);
    }
    points = space.with(space.rowsAt(coordinates));
    origin = points.mean(Ids.upTo(centres.length));
    float[] sorted = radii.clone();
    Arrays.sort(sorted);
    gain = USUAL_DEVIATION / sorted[sorted.length / 2];
    SignEncoder encoder = new SignEncoder(points, rotation);
    rotated = new long[centres.length][];
    // Taking away a centre then adds about the dither that a query would have got.
    Arrays.setAll(rotated, i -> encoder.rotateToBytes(i, origin, gain, -radii[i]));
  }

  private static void writeSigns(long[] row, long[] centre, float deviation, QuerySigns into) {
    long threshold = ONE_PER_LANE * (long) (QuerySigns.FAR * deviation + 0.5f);
    for (int word = 0; word < SignEncoder.WORDS; word++) {
      long signs = 0;
      long near = 0;
      for (int i = 0; i < Byte.SIZE; i++) {
        long eight = row[Byte.SIZE * word + i] - centre[Byte.SIZE * word + i] + SIGN_PER_LANE;
        signs = (signs >>> 1) | (eight & SIGN_PER_LANE);
        near = (near >>> 1) | (((eight + threshold) ^ (eight - threshold)) & SIGN_PER_LANE);
      }
      into.signs[word] = signs;
      into.far[word] = ~near;
    }
  }

  /** Codes some queries. Belongs to one thread. */
  public final class Encoder {
    private final int[] queries;
    private final SignEncoder encoder;
    private final DistanceComputer computer;
    private final long[] @Nullable [] rotatedQueries;

    public Encoder(MetricSpace space, int[] queries) {
      this.queries = queries;
      encoder = new SignEncoder(space, rotation);
      computer = new DistanceComputer(points, space);
      rotatedQueries = new long[queries.length][];
      Arrays.setAll(rotatedQueries, i -> encoder.rotateToBytes(queries[i], origin, gain, 0));
    }

    /**
     * Codes the query at this position well enough to find rows within a raw distance, and returns
     * its distance from the centre.
     */
    public float encode(int position, int centre, float rawDistance, QuerySigns into) {
      long[] row = rotatedQueries[position], less = rotated[centre];
      float square = computer.between(centre, queries[position]);
      float length = (float) Math.sqrt(square);
      float deviation = gain * length;
      if (row != null
          && less != null
          && deviation >= LEAST_DEVIATION
          && deviation <= MOST_DEVIATION
          && radii[centre] <= 2 * length
          && rawDistance >= LEAST_SQUARED_ANGLE * square) {
        writeSigns(row, less, deviation, into);
        return length;
      }
      length = encoder.rotate(queries[position], centres[centre]);
      encoder.writeSigns(into);
      return length;
    }
  }
}

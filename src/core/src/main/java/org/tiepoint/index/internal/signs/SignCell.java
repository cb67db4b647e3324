package org.tiepoint.index.internal.signs;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.SignEncoder;
import org.tiepoint.kernel.internal.scan.BitPlanes;
import org.tiepoint.kernel.internal.scan.PlaneScan;

/** Rows that are coded about one centre, and few enough for their planes to stay in cache. */
final class SignCell {
  private static final int CENTRE_SAMPLE = 48;

  /** A row is kept as its code and one more long: its distance from the centre, and its number. */
  static final int RECORD = SignEncoder.WORDS + 1;

  /** Squares of lengths up to this one do not overflow. A row beyond it counts as this long. */
  static final float LONGEST = 0x1p60f;

  /** About so many rows have one of level 0 for a query, and each level holds twice as many. */
  private static final int ROWS_FOR_LEVEL_0 = 8192;

  final int cluster;
  final int rows;
  final SignEncoder.Centre centre;
  final long[] records;
  final BitPlanes planes;

  /** Binary rows once more, side by side: counting their bits costs less than a cache miss. */
  final @Nullable MetricSpace bits;

  /** The level up to which there are, as a rule, a handful of rows. */
  final int levelOfSeeds;

  private final float shortest;
  private final float longest;

  private SignCell(MetricSpace space, int cluster, SignEncoder.Centre centre, long[] records) {
    this.cluster = cluster;
    this.rows = records.length / RECORD;
    this.centre = centre;
    this.records = records;
    this.planes = new BitPlanes(records, RECORD);
    this.levelOfSeeds =
        Math.min(3, Integer.SIZE - Integer.numberOfLeadingZeros(ROWS_FOR_LEVEL_0 / rows));
    int[] ids = new int[rows];
    long least = Long.MAX_VALUE;
    long most = 0;
    for (int i = 0; i < rows; i++) {
      long lengthAndRow = records[RECORD * i + SignEncoder.WORDS];

      ids[i] = (int) lengthAndRow;
      Input.check(ids[i] >= 0 && ids[i] < space.rows().rows(), "row number");
      least = lengthAndRow < least ? lengthAndRow : least;
      most = lengthAndRow > most ? lengthAndRow : most;
    }
    this.bits = !space.isBinary() ? null : rows == space.rows().rows() ? space : space.select(ids);
    this.shortest = length(least);
    this.longest = length(most);
  }

  int row(int position) {
    return (int) records[RECORD * position + SignEncoder.WORDS];
  }

  static float length(long lengthAndRow) {
    return Float.intBitsToFloat((int) (lengthAndRow >> 32));
  }

  static SignCell encode(
      MetricSpace space, int cluster, int[] rows, SignEncoder.Rotation rotation) {
    // Any centre gives right answers; one near the mean gives them soonest.
    float[] mean =
        space.mean(
            Ids.sample(rows, Math.max(CENTRE_SAMPLE, rows.length / 64), new SplittableRandom(0)));
    SignEncoder.Centre centre = SignEncoder.Centre.near(mean, space);
    SignEncoder encoder = new SignEncoder(space, rotation);
    long[] records = new long[rows.length * RECORD];
    for (int i = 0; i < rows.length; i++) {
      encode(encoder, rows[i], centre, records, i * RECORD);
    }
    return new SignCell(space, cluster, centre, records);
  }

  private static void encode(
      SignEncoder encoder, int row, SignEncoder.Centre centre, long[] records, int at) {
    float length = encoder.rotate(row, centre);
    encoder.above(0, records, at);
    records[at + SignEncoder.WORDS] = Ranked.pack(length <= LONGEST ? length : LONGEST, row);
  }

  static SignCell read(Input in, MetricSpace space, int clusters) {
    int cluster = in.readInt(0, clusters - 1, "cluster");
    SignEncoder.Centre centre = SignEncoder.Centre.near(in.readFloats(space.dimensions()), space);
    long[] records = in.readLongs(Input.ANY);
    Input.check(records.length > 0 && records.length % RECORD == 0, "cell");
    return new SignCell(space, cluster, centre, records);
  }

  void write(Output out) {
    out.writeInt(cluster);
    out.writeFloats(centre.point());
    out.writeLongs(records);
  }

  /**
   * The highest level at which a row may be within this distance of a query of this length, or -1.
   */
  int highestLevel(float length, float rawDistance) {
    int level = 0;
    while (level < PlaneScan.LEVELS && leastDistance(length, level) <= rawDistance) {
      level++;
    }
    return level - 1;
  }

  private float leastDistance(float length, int level) {
    float cosine = Cosines.atLevel(level);
    float foot = length * cosine;
    float nearest = foot < shortest ? shortest : foot > longest ? longest : foot;
    return Cosines.squaredDistance(length, nearest, cosine);
  }
}

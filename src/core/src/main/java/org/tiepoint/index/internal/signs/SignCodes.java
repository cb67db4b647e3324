package org.tiepoint.index.internal.signs;

import java.util.SplittableRandom;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.SignEncoder;

/**
 * Rows that are coded about one centre.
 *
 * @param records for each row its signs, and then its length and number as one {@link Ranked}
 */
record SignCodes(SignEncoder.Centre centre, long[] records) {
  static final int RECORD = SignEncoder.WORDS + 1;

  /** Squares of lengths up to this one do not overflow. A row beyond it counts as this long. */
  static final float LONGEST = 0x1p60f;

  private static final int CENTRE_SAMPLE = 48;

  static SignCodes encode(MetricSpace space, int[] rows, SignEncoder.Rotation rotation) {
    // Any centre gives right answers; one near the mean gives them soonest.
    float[] mean =
        space.mean(
            Ids.sample(rows, Math.max(CENTRE_SAMPLE, rows.length / 64), new SplittableRandom(0)));
    SignCodes codes =
        new SignCodes(SignEncoder.Centre.near(mean, space), new long[rows.length * RECORD]);
    SignEncoder encoder = new SignEncoder(space, rotation);
    for (int i = 0; i < rows.length; i++) {
      codes.encode(encoder, rows[i], i * RECORD);
    }
    return codes;
  }

  private void encode(SignEncoder encoder, int row, int at) {
    float length = encoder.rotate(row, centre);
    encoder.writeSigns(records, at);
    records[at + SignEncoder.WORDS] = Ranked.pack(length <= LONGEST ? length : LONGEST, row);
  }

  int rows() {
    return records.length / RECORD;
  }

  long lengthAndRow(int position) {
    return records[RECORD * position + SignEncoder.WORDS];
  }

  /** Lengths are never negative, so this is {@link Ranked#value} with less to do. */
  static float length(long lengthAndRow) {
    return Float.intBitsToFloat((int) (lengthAndRow >> 32));
  }

  static SignCodes read(Input in, MetricSpace space) {
    SignEncoder.Centre centre = SignEncoder.Centre.near(in.readFloats(space.dimensions()), space);
    SignCodes codes = new SignCodes(centre, in.readLongs(Input.ANY));
    Input.check(codes.records.length % RECORD == 0, "cell");
    for (int i = 0; i < codes.rows(); i++) {
      int row = Ranked.id(codes.lengthAndRow(i));
      Input.check(row >= 0 && row < space.rows().rows(), "row number");
    }
    return codes;
  }

  void write(Output out) {
    out.writeFloats(centre.point());
    out.writeLongs(records);
  }
}

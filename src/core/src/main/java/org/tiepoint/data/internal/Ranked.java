package org.tiepoint.data.internal;

/** A float and an id in one long, which sorts by the float and then by the id. */
public final class Ranked {
  private Ranked() {}

  public static long pack(float value, int id) {
    return (long) flipNegative(Float.floatToRawIntBits(value)) << 32 | id;
  }

  public static float value(long packed) {
    return Float.intBitsToFloat(flipNegative((int) (packed >> 32)));
  }

  public static int id(long packed) {
    return (int) packed;
  }

  private static int flipNegative(int bits) {
    return bits ^ ((bits >> 31) >>> 1);
  }
}

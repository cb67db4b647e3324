package org.tiepoint.data.internal.io;

import java.util.zip.Checksum;

/** CRC-32C by a table, for Android 8, which lacks the JDK's far faster one. */
final class Crc32c implements Checksum {
  /** Castagnoli's polynomial, lowest power in the highest bit. */
  private static final int POLYNOMIAL = 0x82F63B78;

  private final int[] table = new int[256];
  private int remainder = -1;

  Crc32c() {
    for (int i = 0; i < table.length; i++) {
      int entry = i;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        entry = (entry >>> 1) ^ ((entry & 1) * POLYNOMIAL);
      }
      table[i] = entry;
    }
  }

  static Checksum fastest() {
    try {
      return Class.forName("java.util.zip.CRC32C")
          .asSubclass(Checksum.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      return new Crc32c();
    }
  }

  @Override
  public void update(int value) {
    remainder = (remainder >>> Byte.SIZE) ^ table[(remainder ^ value) & 0xFF];
  }

  @Override
  public void update(byte[] bytes, int from, int count) {
    for (int i = from; i < from + count; i++) {
      update(bytes[i]);
    }
  }

  @Override
  public long getValue() {
    return Integer.toUnsignedLong(~remainder);
  }

  @Override
  public void reset() {
    remainder = -1;
  }
}

package org.tiepoint.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescriptorsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 61, 128, 5000})
  void bytesAreCopiedInAndOut(int width) {
    byte[] values = new byte[3 * width];
    new Random(width).nextBytes(values);
    byte[] original = values.clone();
    Descriptors rows = Descriptors.ofBytes(values, width);
    Arrays.fill(values, (byte) 0);
    Arrays.fill(rows.toBytes(), (byte) 0);
    assertThat(rows.rows()).isEqualTo(3);
    assertThat(rows.toBytes()).isEqualTo(original);
    assertThat((int) rows.toFloats()[width]).isEqualTo(original[width] & 0xFF);
  }

  /** One late value decides whether all rows can be kept as bytes. */
  @ParameterizedTest
  @ValueSource(
      floats = {255, 256, -1, -0f, 0.5f, Float.MIN_VALUE, Float.NaN, Float.POSITIVE_INFINITY})
  void floatsComeBackBitForBit(float last) {
    float[] values = new float[13 * 1000];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (i % 256);
    }
    values[values.length - 1] = last;
    float[] original = values.clone();
    Descriptors rows = Descriptors.ofFloats(values, 13);
    Arrays.fill(values, 0);
    assertThat(rows.type()).isEqualTo(Descriptors.Type.FLOAT);
    assertThat(rows.toFloats()).isEqualTo(original);
    assertThatIllegalStateException().isThrownBy(rows::toBytes);
  }

  @Test
  void rootSiftIsTheRootOfEachShare() {
    assertThat(Descriptors.ofBytes(new byte[] {9, 16, 0, 0}, 2).rootSift().toFloats())
        .containsExactly(0.6f, 0.8f, 0, 0);
    assertThatIllegalArgumentException()
        .isThrownBy(Descriptors.ofFloats(new float[] {1, 1, 1, -1}, 2)::rootSift)
        .withMessageContaining("row 1");
  }
}

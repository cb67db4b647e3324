package org.tiepoint.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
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
  void aSourceIsReadInBlocks() {
    int rows = 3000;
    Descriptors floats =
        Descriptors.fromFloats(
            rows,
            3,
            (first, count, into) -> {
              assertThat(count).isLessThan(rows);
              for (int i = 0; i < 3 * count; i++) {
                into[i] = (float) (first + i / 3);
              }
            });
    assertThat(floats.select(new int[] {2999, 7}).toFloats())
        .containsExactly(2999, 2999, 2999, 7, 7, 7);
    Descriptors.Source<byte[]> high = (first, count, into) -> Arrays.fill(into, (byte) 200);
    for (Descriptors.Type type : Descriptors.Type.values()) {
      Descriptors bytes = Descriptors.fromBytes(type, rows, 3, high);
      assertThat(bytes.type()).isEqualTo(type);
      assertThat(bytes.toFloats()).hasSize(3 * rows).containsOnly(200);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Descriptors.fromBytes(Descriptors.Type.BITS, -1, 3, high));
  }

  @Test
  void rowsAreSelectedAndJoined() {
    Descriptors whole = Descriptors.ofFloats(new float[] {1, 2, 3, 4}, 2);
    Descriptors halves = Descriptors.ofFloats(new float[] {0.5f, 1.5f}, 2);
    Descriptors none = Descriptors.ofBits(new byte[0], 1);
    assertThat(whole.select(new int[] {1, 1, 0}).toFloats()).containsExactly(3, 4, 3, 4, 1, 2);
    assertThat(Descriptors.concat(List.of(none, whole, halves)).toFloats())
        .containsExactly(1, 2, 3, 4, 0.5f, 1.5f);
    assertThat(Descriptors.concat(List.of(none)).rows()).isZero();
    for (int row : new int[] {-1, 2}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> whole.select(new int[] {row}))
          .withMessageContaining("no row " + row);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Descriptors.concat(List.of(whole, Descriptors.ofBytes(new byte[2], 2))))
        .withMessageContaining("part 1");
    assertThatIllegalArgumentException().isThrownBy(() -> Descriptors.concat(List.of()));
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

package org.tiepoint.compat.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.PairFilter;

class MasksTest {
  /** A matrix that is only a shape, and holds a one wherever row and column are equal. */
  private static final class Diagonals implements Binding<Binding.Shape> {
    int reads;

    @Override
    public Shape shape(Shape matrix) {
      return matrix;
    }

    @Override
    public Descriptors.Source<byte[]> bytes(Shape matrix) {
      reads++;
      return (first, count, into) -> {
        for (int i = 0; i < count * matrix.columns(); i++) {
          into[i] = (byte) (first + i / matrix.columns() == i % matrix.columns() ? 1 : 0);
        }
      };
    }

    @Override
    public Descriptors.Source<float[]> floats(Shape matrix) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Shape floatMatrix(int rows, int columns, float[] values) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Shape byteMatrix(int rows, int columns, byte[] values) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int maxIndexCount() {
      return Integer.MAX_VALUE;
    }

    @Override
    public RuntimeException refusal(RuntimeException cause) {
      return cause;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 63, 64, 65, 128, 1000, 32_767, 32_768, 40_001})
  void everyByteThatIsNotZeroBecomesABit(int columns) {
    Random random = new Random(columns);
    int rows = Math.min(1200, 3 + 100_000 / columns);
    for (double share : new double[] {0, 0.01, 0.5, 1}) {
      byte[] mask = new byte[rows * columns];
      BitSet expected = new BitSet();
      for (int i = 0; i < mask.length; i++) {
        mask[i] = (byte) (random.nextDouble() < share ? 1 + random.nextInt(255) : 0);
        expected.set(i, mask[i] != 0);
      }
      long[][] sets =
          Masks.bitSets(
              (first, count, into) -> {
                // A binding may leave anything after the rows that were asked for.
                Arrays.fill(into, (byte) -1);
                System.arraycopy(mask, first * columns, into, 0, count * columns);
              },
              rows,
              columns);
      for (int row = 0; row < rows; row++) {
        assertThat(BitSet.valueOf(sets[row]))
            .isEqualTo(expected.get(row * columns, (row + 1) * columns));
      }
    }
  }

  @Test
  void anEmptyMaskAllowsAllAndRowsAddedSinceAreRefused() {
    Binding.Shape empty = new Binding.Shape(0, 0, Binding.CV_8U);
    Binding.Shape square = new Binding.Shape(70, 70, Binding.CV_8U);
    assertThat(Masks.filter(new Diagonals(), List.of(empty), 70, new int[] {5})).isNull();
    PairFilter filter =
        Masks.filter(new Diagonals(), List.of(empty, square), 70, new int[] {5, 70});
    assertThat(filter.allows(3, 0, 4)).isTrue();
    assertThat(filter.allows(69, 1, 69)).isTrue();
    assertThat(filter.allows(69, 1, 5)).isFalse();
    assertThat(filter.allows(5, 1, 133)).isFalse();
    assertThat(filter.allows(0, 2, 0)).isFalse();
  }

  @Test
  void masksThatFitOnlyOneByOneAreRefusedBeforeAnyIsCopied() {
    int side = (int) Math.sqrt((double) Runtime.getRuntime().maxMemory() / 4);
    int[] imageRows = new int[100];
    Arrays.fill(imageRows, side);
    List<Binding.Shape> masks =
        Collections.nCopies(imageRows.length, new Binding.Shape(side, side, Binding.CV_8U));
    Diagonals binding = new Diagonals();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Masks.filter(binding, masks, side, imageRows))
        .withMessageContaining("together beyond the limit");
    assertThat(binding.reads).isZero();
  }
}

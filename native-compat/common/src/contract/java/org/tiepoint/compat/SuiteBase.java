package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.TestInstance;
import org.tiepoint.compat.internal.Matrices;
import org.tiepoint.match.Match;

/** Inputs and short forms for the suites that run against both adapters. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SuiteBase<M, D> {
  static final int L1 = 2;
  static final int L2 = 4;
  static final int L2SQR = 5;
  static final int HAMMING = 6;
  static final int HAMMING2 = 7;

  final Adapter<M, D> adapter;

  SuiteBase(Adapter<M, D> adapter) {
    this.adapter = adapter;
  }

  /** Both matchers and one index. An adapter treats all alike, and core tests each of them. */
  static Stream<String> indexes() {
    return Stream.of("default", "bf", "ivf");
  }

  D matcher(String index) {
    return index.equals("bf") ? adapter.bruteForce(L2, false) : adapter.withIndex(index);
  }

  D matcherForBits(String index) {
    return index.equals("bf") ? adapter.bruteForce(HAMMING, false) : adapter.withIndex(index);
  }

  static float[] values(int count, long seed) {
    Random random = new Random(seed);
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat();
    }
    return values;
  }

  M floats(int rows, int columns, long seed) {
    return floats(columns, values(rows * columns, seed));
  }

  M floats(int columns, float[] values) {
    return adapter.binding().floatMatrix(values.length / columns, columns, values);
  }

  /** Whole numbers, on which every implementation gives the same bits. */
  M wholeFloats(int rows, int columns, int bound, long seed) {
    float[] values = values(rows * columns, seed);
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (int) (values[i] * (float) bound);
    }
    return floats(columns, values);
  }

  M bytes(int rows, int columns, long seed) {
    byte[] values = new byte[rows * columns];
    new Random(seed).nextBytes(values);
    return adapter.binding().byteMatrix(rows, columns, values);
  }

  M mask(int rows, int columns, BiPredicate<Integer, Integer> allows) {
    byte[] values = new byte[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = (byte) (allows.test(i / columns, i % columns) ? 200 : 0);
    }
    return adapter.binding().byteMatrix(rows, columns, values);
  }

  M copyOf(M matrix) {
    return Matrices.matrix(
        adapter.binding(), Matrices.descriptors(adapter.binding(), matrix, "matrix"));
  }

  List<List<Match>> knn(D matcher, M query, M train, int k) {
    return adapter.knn(matcher, query, train, k, List.of(), false);
  }

  List<List<Match>> radius(D matcher, M query, M train, float radius) {
    return adapter.radius(matcher, query, train, radius, List.of(), false);
  }

  void assertRefused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call).isExactlyInstanceOf(adapter.refusal()).hasMessageContainingAll(words);
  }
}

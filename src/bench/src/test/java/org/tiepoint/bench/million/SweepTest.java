package org.tiepoint.bench.million;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The judging and the sweep, on rows of one byte, where every answer is known. */
class SweepTest {
  private static final int QUERIES = 200;

  @TempDir Path folder;

  /** Query i equals rows i and QUERIES + i. */
  private Dataset data() throws IOException {
    write("sift_query.bvecs", QUERIES);
    write("sift_base.bvecs", 2 * QUERIES);
    return new WorkFolder(folder, 1000).sift();
  }

  private void write(String name, int rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int row = 0; row < rows; row++) {
      out.write(new byte[] {1, 0, 0, 0, (byte) (row % QUERIES)});
    }
    Files.write(folder.resolve(name), out.toByteArray());
  }

  private static int[] answers(IntUnaryOperator rowOfQuery) {
    return IntStream.range(0, QUERIES).map(rowOfQuery).toArray();
  }

  /** Misses fewer queries as the effort rises, but always those from {@code most} on. */
  private record Improving(int most, double buildSeconds, long indexBytes) implements Contender {
    @Override
    public Answer search(double effort) {
      int misses = (int) (2000 / effort);
      return new Answer(answers(q -> q >= misses && q < most ? q : -1), effort / 1000);
    }
  }

  @Test
  void tiesCountAsFoundAndOtherRowsDoNot() throws IOException {
    Dataset data = data();
    assertThat(data.recall(answers(query -> QUERIES + query))).isEqualTo(1);
    assertThat(data.recall(answers(query -> query % 4 == 0 ? query + 1 : query))).isEqualTo(0.75);
  }

  @Test
  void closesInOnTheTargetFromAbove() throws IOException {
    Curve curve = Sweep.run("free", data(), new Improving(QUERIES, 0, 0), Sweep.Knob.CHECKS);
    assertThat(curve.best().effort()).isBetween(182.0, 200.0);
    assertThat(curve.best().recall()).isGreaterThanOrEqualTo(Curve.TARGET);
  }

  @Test
  void anIndexThatFallsShortIsReportedAtItsHighestRecall() throws IOException {
    Curve curve = Sweep.run("capped", data(), new Improving(100, 0, 0), Sweep.Knob.CHECKS);
    assertThat(curve.best().recall()).isEqualTo(0.5);
    assertThat(curve.speedAt(Curve.TARGET)).isNaN();
  }

  @Test
  void speedIsInterpolatedOnALogarithmicScale() {
    List<Curve.Point> points = List.of(new Curve.Point(1, 0.8, 1000), new Curve.Point(2, 0.95, 10));
    assertThat(new Curve("", "", 0, 0, points).speedAt(0.9)).isCloseTo(100, within(1e-6));
  }
}

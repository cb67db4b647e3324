package org.tiepoint.index;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.tiepoint.testing.Samples.holding;
import static org.tiepoint.testing.Samples.suits;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.FieldSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/** Whatever the limits let through must build, save, load and answer. */
@Tag("slow")
@ParameterizedClass
@FieldSource("org.tiepoint.index.internal.SpecTable#INDEXES")
class ExtremesTest {
  private final String name;

  ExtremesTest(String name) {
    this.name = name;
  }

  private static void assertWorks(IndexSpec spec, Descriptors query, Descriptors train) {
    BruteForce truth = new BruteForce(query, List.of(train), spec.metricFor(train.type()));
    assertAll(
        spec + " on " + train,
        () -> {
          Matcher built = holding(Matcher.create(spec), List.of(train));
          truth.checkNearest(Models.read(Models.bytes(built)).knn(query, 3, null), 3);
        });
  }

  @Test
  void eachSettingAtBothEndsOfItsRange() {
    for (Descriptors.Type type : List.of(Descriptors.Type.FLOAT, Descriptors.Type.BITS)) {
      Samples samples = new Samples(type, 10, 1);
      Descriptors train = samples.clustered(150);
      Descriptors query = samples.clustered(5);
      for (Param param : suits(name, type) ? SpecTable.params(name) : List.<Param>of()) {
        assertWorks(IndexSpec.parse(name).with(param.key(), param.min()), query, train);
        assertWorks(IndexSpec.parse(name).with(param.key(), param.max()), query, train);
      }
    }
  }

  @Test
  void theWidestRows() {
    for (Descriptors.Type type : List.of(Descriptors.Type.BYTE, Descriptors.Type.BITS)) {
      int width = type == Descriptors.Type.BITS ? Limits.MAX_BINARY_WIDTH : Limits.MAX_WIDTH;
      Samples samples = new Samples(type, width, 2);
      if (suits(name, type)) {
        assertWorks(IndexSpec.parse(name), samples.uniform(2), samples.uniform(20));
      }
    }
  }

  /** Each split or cluster peels off a row or two, which makes the deepest trees. */
  @Test
  void rowsSpacedOutExponentially() {
    int width = 8;
    float[] values = new float[1000 * width];
    for (int row = 0; row < 1000; row++) {
      values[row * width + row % width] = Math.scalb(1f, row / width - 63);
    }
    Descriptors query = new Samples(Descriptors.Type.FLOAT, width, 3).uniform(5);
    assertWorks(IndexSpec.parse(name), query, Descriptors.ofFloats(values, width));
  }
}

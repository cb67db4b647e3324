package org.tiepoint.kernel.internal.quantize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.testing.Samples;
import org.tiepoint.testing.Terrain;

class ProjectionTest {
  private static final int ROWS = 150, COMPONENTS = 16;

  private static MetricSpace space(Descriptors rows) {
    return MetricSpace.of(Rows.of(rows), IndexSpec.planned().metricFor(rows.type()));
  }

  private static Projection fit(MetricSpace space) {
    return Projection.fit(space, COMPONENTS, 64, new SplittableRandom(1), Workers.SERIAL);
  }

  @Property(seed = "1", tries = 60)
  void aRowGivesTheSamePointAloneAsAmongMany(
      @ForAll Descriptors.Type type,
      @ForAll @IntRange(min = 1, max = 130) int width,
      @ForAll long seed) {
    Samples samples = new Samples(type, width, seed);
    Projection projection = fit(space(samples.clustered(ROWS)));
    MetricSpace queries = space(samples.uniform(ROWS));
    Points together = projection.project(queries, queries.usable(), Workers.SERIAL);
    for (int row = 0; row < ROWS; row += 7) {
      Points alone = projection.project(queries, new int[] {row}, Workers.SERIAL);
      Points among = together.select(new int[] {row});
      assertThat(alone.words).isEqualTo(among.words);
      assertThat(alone.halfNorms).isEqualTo(among.halfNorms);
    }
  }

  /** Some rows have large bytes side by side, whose products take the slower way. */
  @Property(seed = "1", tries = 40)
  void theNormsThatProjectingLeavesGiveTrueDistances(
      @ForAll @IntRange(min = 8, max = 100) int width, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    byte[] values = new byte[ROWS * width];
    for (int i = 0; i < values.length; i++) {
      values[i] = (byte) random.nextInt(i / width % 3 == 0 ? 256 : 128);
    }
    MetricSpace space = space(Descriptors.ofBytes(values, width));
    fit(space).project(space, space.usable(), Workers.SERIAL);
    assertThat(space.squaredNorms()).doesNotContain(0);
    DistanceComputer computer = new DistanceComputer(space, space);
    for (int row = 1; row < ROWS; row++) {
      int square = 0;
      for (int at = row * width; at < (row + 1) * width; at++) {
        int gap = (values[at] & 0xFF) - (values[at - width] & 0xFF);
        square += gap * gap;
      }
      assertThat(computer.between(row, row - 1)).isEqualTo((float) square);
    }
  }

  /** The sample spans fewer dimensions than there are axes, and one of them dwarfs the rest. */
  @Property(seed = "1", tries = 20)
  void axesAreOrthogonalWhateverTheSample(@ForAll Terrain terrain, @ForAll long seed) {
    for (Terrain each : List.of(terrain, Terrain.PADDED)) {
      MetricSpace space = space(each.draw(Descriptors.Type.BYTE, 1, 600, seed).train());
      float[][] axes = PrincipalAxes.of(space, 128, 64, 2, new SplittableRandom(seed));
      for (int axis = 0; axis < axes.length; axis++) {
        for (int other = 0; other < axis; other++) {
          assertThat(Math.abs(PrincipalAxes.dot(axes[axis], axes[other]))).isLessThan(1e-4f);
        }
      }
    }
  }

  @Property(seed = "1", tries = 60)
  void pointsAreNoFurtherApartThanTheirRowsButForRounding(
      @ForAll Descriptors.Type type,
      @ForAll @IntRange(min = 1, max = 130) int width,
      @ForAll long seed) {
    MetricSpace space = space(new Samples(type, width, seed).clustered(ROWS));
    Projection projection = fit(space);
    Points points = projection.project(space, space.usable(), Workers.SERIAL);
    DistanceComputer computer = new DistanceComputer(space, space);
    for (int row = 1; row < ROWS; row++) {
      double square = 0;
      for (int axis = 0; axis < COMPONENTS; axis++) {
        square += Math.pow(points.coordinate(row, axis) - points.coordinate(row - 1, axis), 2);
      }
      double between = Math.sqrt(computer.between(row, row - 1) * projection.squarePerRaw());
      assertThat(Math.sqrt(square)).isLessThanOrEqualTo(between + Math.sqrt(COMPONENTS));
    }
  }
}

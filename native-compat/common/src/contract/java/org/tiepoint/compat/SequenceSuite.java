package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tiepoint.match.Match;
import org.tiepoint.model.Model;

/**
 * Seeded sequences of everything that changes a matcher, on awkward rows, against a plain scan. The
 * values are chosen so that a sum does not depend on its order, and distances can be compared bit
 * for bit.
 */
@Timeout(120)
public abstract class SequenceSuite<M, D> extends SuiteBase<M, D> {
  private static final int[] WIDTHS = {1, 3, 17, 61};
  private static final float[] AWKWARD = {
    Float.NaN, -Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 0x1p60f, -0x1p100f, -0f
  };

  protected SequenceSuite(Adapter<M, D> adapter) {
    super(adapter);
  }

  static Stream<Arguments> indexesAndTypes() {
    return indexes()
        .flatMap(index -> Stream.of(Arguments.of(index, false), Arguments.of(index, true)));
  }

  @ParameterizedTest
  @MethodSource("indexesAndTypes")
  void anySequenceAgreesWithAScan(String index, boolean bits, @TempDir Path folder) {
    for (int width : WIDTHS) {
      Run run = new Run(index, bits, width, folder.resolve("step.tpm"));
      for (int step = 0; step < 40; step++) {
        run.change();
        run.check("width " + width + ", step " + step);
      }
    }
  }

  private final class Run {
    private final String index;
    private final boolean bits;
    private final int width;
    private final Path model;
    private final Random random;
    private final List<float[][]> images = new ArrayList<>();
    private D matcher;

    Run(String index, boolean bits, int width, Path model) {
      this.index = index;
      this.bits = bits;
      this.width = width;
      this.model = model;
      random = new Random(31L * index.hashCode() + width);
      matcher = bits ? matcherForBits(index) : matcher(index);
    }

    void change() {
      switch (random.nextInt(12)) {
        case 0 -> adapter.call(matcher, "train");
        case 1 -> matcher = adapter.copy(matcher, false);
        case 2 -> {
          Model.saveModel(adapter.core(matcher), model);
          matcher = adapter.load(model);
        }
        case 3, 4 -> remove();
        case 5 -> {
          if (random.nextInt(3) == 0) {
            adapter.call(matcher, "clear");
            images.clear();
          }
        }
        default -> {
          images.add(rows(random.nextInt(3) * random.nextInt(60)));
          adapter.add(matcher, List.of(matrix(images.get(images.size() - 1))));
        }
      }
    }

    private void remove() {
      int image = random.nextInt(images.size() + 1);
      if (image < images.size() && images.get(image).length > 0) {
        adapter.core(matcher).remove(image);
        images.set(image, new float[0][]);
      }
    }

    void check(String where) {
      float[][] queries = rows(5);
      int k = 1 + random.nextInt(4);
      int spared = random.nextBoolean() ? 1 : 2 + random.nextInt(20);
      List<M> masks =
          spared == 1
              ? List.of()
              : images.stream()
                  .map(rows -> mask(5, rows.length, (q, t) -> (q + t) % spared == 0))
                  .toList();
      float radius = 0.5f * (float) (1 + random.nextInt(2 + width / 3));
      List<List<Match>> nearest = adapter.knn(matcher, matrix(queries), null, k, masks, false);
      List<List<Match>> within =
          adapter.radius(matcher, matrix(queries), null, radius, masks, false);
      assertThat(nearest).as(where).hasSize(images.isEmpty() ? 0 : 5).hasSameSizeAs(within);
      for (int query = 0; query < nearest.size(); query++) {
        List<Match> all = scan(queries, query, spared);
        List<Match> best = all.subList(0, Math.min(k, all.size()));
        List<Match> near = all.stream().filter(match -> match.distance() <= radius).toList();
        // An index may miss rows, but what it returns is true, ordered and fills the row.
        assertThat(nearest.get(query))
            .as(where)
            .hasSameSizeAs(best)
            .isEqualTo(index.equals("bf") ? best : among(all, nearest.get(query)));
        assertThat(within.get(query))
            .as(where)
            .isEqualTo(index.equals("bf") ? near : among(near, within.get(query)));
      }
    }

    private List<Match> among(List<Match> truth, List<Match> found) {
      return truth.stream().filter(found::contains).toList();
    }

    private List<Match> scan(float[][] queries, int query, int spared) {
      List<Match> all = new ArrayList<>();
      for (int image = 0; image < images.size(); image++) {
        for (int row = 0; row < images.get(image).length; row++) {
          float distance = distance(queries[query], images.get(image)[row]);
          if (Float.isFinite(distance) && (query + row) % spared == 0) {
            all.add(new Match(query, image, row, distance));
          }
        }
      }
      all.sort(Comparator.comparingDouble(Match::distance));
      return all;
    }

    private float distance(float[] a, float[] b) {
      float sum = 0;
      for (int i = 0; i < width; i++) {
        sum +=
            bits
                ? (float) Integer.bitCount((int) a[i] ^ (int) b[i])
                : (a[i] - b[i]) * (a[i] - b[i]);
      }
      return bits ? sum : (float) Math.sqrt(sum);
    }

    /** Floats come whole in some images, which are then kept as bytes, and awkward in others. */
    private float[][] rows(int count) {
      boolean whole = bits || random.nextBoolean();
      float[][] rows = new float[count][width];
      for (int row = 0; row < count; row++) {
        for (int i = 0; i < width; i++) {
          rows[row][i] = (float) random.nextInt(4) * (bits ? 65 : whole ? 1 : -0.25f);
        }
        if (row > 0 && random.nextInt(5) == 0) {
          rows[row] = rows[random.nextInt(row)];
        } else if (!whole && random.nextInt(8) == 0) {
          rows[row][random.nextInt(width)] = AWKWARD[random.nextInt(AWKWARD.length)];
        }
      }
      return rows;
    }

    /** Half of the matrices are views with gaps between their rows. */
    private M matrix(float[][] rows) {
      if (rows.length == 0 && random.nextBoolean()) {
        return adapter.blank();
      }
      int margin = rows.length == 0 ? 0 : random.nextInt(2);
      int columns = width + 2 * margin;
      float[] values = new float[rows.length * columns];
      for (int row = 0; row < rows.length; row++) {
        System.arraycopy(rows[row], 0, values, row * columns + margin, width);
      }
      byte[] bytes = new byte[values.length];
      for (int i = 0; i < values.length; i++) {
        bytes[i] = (byte) (int) values[i];
      }
      M whole =
          bits
              ? adapter.binding().byteMatrix(rows.length, columns, bytes)
              : floats(columns, values);
      return margin == 0 ? whole : adapter.columns(whole, 1, 1 + width);
    }
  }
}

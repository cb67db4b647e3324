package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.cli.internal.files.DescriptorFiles;
import org.tiepoint.data.Descriptors;

/** Descriptors in, matches out. The second view is the first, moved by (-10, -6). */
class MatchDataTest {
  private static final Path FIRST = Run.FIXTURES.resolve("first.npy");
  private static final Path FIRST_POINTS = Run.FIXTURES.resolve("first-keypoints.npy");
  private static final Path SECOND = Run.FIXTURES.resolve("second.npz");
  private static final Path COLUMNS = Run.FIXTURES.resolve("second-columns.npz");

  @TempDir Path folder;

  @Test
  void everyFormatHoldsTheSameCorrespondences() throws IOException {
    Path csv = folder.resolve("m.csv");
    Path json = folder.resolve("m.json");
    Path npy = folder.resolve("m.npy");
    JsonNode result =
        Run.json(
            "match",
            FIRST,
            SECOND,
            "--keypoints",
            FIRST_POINTS,
            SECOND,
            "-o",
            csv,
            "-o",
            json,
            "-o",
            npy,
            "--no-ratio");
    List<String> lines = Files.readAllLines(csv);
    assertThat(lines.get(0)).isEqualTo("index1,index2,x1,y1,x2,y2,distance,inlier");
    String[] names = lines.get(0).split(",", -1);
    JsonNode objects = new ObjectMapper().readTree(json.toFile());
    float[] table = DescriptorFiles.read(npy, null, null).toFloats();
    assertThat(objects).hasSize(result.get("matches").asInt()).hasSize(lines.size() - 1);
    assertThat(table).hasSize(8 * objects.size());
    int inliers = 0;
    for (int row = 0; row < objects.size(); row++) {
      String[] cells = lines.get(row + 1).split(",", -1);
      for (int i = 0; i < names.length; i++) {
        assertThat(table[8 * row + i])
            .isEqualTo(Float.parseFloat(cells[i]))
            .isEqualTo((float) objects.get(row).get(names[i]).asDouble());
      }
      if (table[8 * row + 7] == 1) {
        inliers++;
        assertThat(table[8 * row + 2] - table[8 * row + 4]).isCloseTo(10, within(4f));
      }
    }
    assertThat(inliers).isEqualTo(result.get("inliers").asInt()).isBetween(15, objects.size() - 1);
  }

  @Test
  void mutualMatchesAreThoseOfBruteForce() throws IOException {
    Descriptors first = DescriptorFiles.read(FIRST, null, null);
    Descriptors second = DescriptorFiles.read(SECOND, null, null);
    int[] forward = nearest(first, second);
    int[] back = nearest(second, first);
    Path csv = folder.resolve("m.csv");
    assertThat(Run.of("match", FIRST, SECOND, "--mutual", "--no-ratio", "-o", csv).text())
        .contains("--keypoints");
    List<String> expected = new ArrayList<>(List.of("index1,index2,x1,y1"));
    IntStream.range(0, forward.length)
        .filter(row -> back[forward[row]] == row)
        .forEach(row -> expected.add(row + "," + forward[row] + ",NaN,NaN"));
    assertThat(expected).hasSizeBetween(15, forward.length);
    assertThat(Files.readAllLines(csv))
        .zipSatisfy(expected, (line, start) -> assertThat(line).startsWith(start));
  }

  private static int[] nearest(Descriptors from, Descriptors to) {
    float[] a = from.toFloats();
    float[] b = to.toFloats();
    int width = from.width();
    int[] nearest = new int[from.rows()];
    for (int query = 0; query < nearest.length; query++) {
      double least = Double.MAX_VALUE;
      for (int row = 0; row < to.rows(); row++) {
        double sum = 0;
        for (int i = 0; i < width; i++) {
          sum += Math.pow(a[query * width + i] - b[row * width + i], 2);
        }
        if (sum < least) {
          least = sum;
          nearest[query] = row;
        }
      }
    }
    return nearest;
  }

  @Test
  void aTransposedFileIsReadByColumns() throws IOException {
    Path rows = folder.resolve("rows.csv");
    Path columns = folder.resolve("columns.csv");
    Run.json("match", SECOND, SECOND, "-o", rows);
    assertThat(Run.of("match", COLUMNS, SECOND, "-o", columns).notices()).isEmpty();
    assertThat(columns).hasSameTextualContentAs(rows);
    Run.json("match", COLUMNS, COLUMNS, "--layout=columns", "-o", columns);
    assertThat(columns).hasSameTextualContentAs(rows);
    Run.of("match", COLUMNS, COLUMNS, "--layout=rows").failsWith("keypoints have the shape");
  }

  @Test
  void keypointsInAModelDoNotMakeItSift() throws IOException {
    Path model = folder.resolve("m.tpm");
    Run.json("index", SECOND, "-o", model);
    Run.of("query", model, Run.IMAGES.resolve("box.png")).failsWith("made from descriptors");
  }

  @Test
  void mistakesAreNamed() {
    Run.of("match", FIRST, SECOND, "--keypoints", FIRST_POINTS).failsWith("one file for each");
    Run.of("match", FIRST, SECOND, "--keypoints", FIRST, SECOND).failsWith("first.npy", "x and y");
    Run.of("match", FIRST, SECOND, "--keypoints", SECOND, SECOND).failsWith("second.npz", "shape");
    Run.of("match", FIRST, SECOND, "-o", folder.resolve("m.png")).failsWith("needs two images");
    Run.of("match", FIRST, SECOND, "--no-ratio", "--ratio=0.9").failsWith("not both");
    Run.of("match", SECOND, SECOND, "--matrix=x").failsWith("--matrix", "descriptors", "scores");
  }
}

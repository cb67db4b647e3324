package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.files.Npy;

/** What {@code match} fits by default, and with cameras. */
class MatchGeometryTest {
  @TempDir Path folder;

  private JsonNode match(Mat first, Mat second, String... options) throws IOException {
    List<Object> line = new ArrayList<>(List.of("match"));
    line.add(Pictures.save(folder.resolve("a.png"), first));
    line.add(Pictures.save(folder.resolve("b.png"), second));
    line.addAll(List.of(options));
    return Run.json(line.toArray());
  }

  private Path save(String name, List<Number[]> rows) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      Npy.write(rows, rows.get(0).length, out);
    }
    return folder.resolve(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sift", "orb"})
  void theCentreOfTheFirstPixelIsAtZero(String detector) throws IOException {
    Mat upright = Pictures.patch(60, 10, 200);
    Mat turned = new Mat();
    Core.flip(upright, turned, -1);
    JsonNode fit = match(upright, turned, "--features", detector, "--model", "similarity");
    assertThat(fit.at("/transform/0/2").asDouble()).isCloseTo(199, within(0.15));
    assertThat(fit.at("/transform/1/2").asDouble()).isCloseTo(199, within(0.15));
  }

  @Test
  void aDimImageMatchesItsBrightCopy() throws IOException {
    Mat bright = Pictures.patch();
    Mat dim = new Mat();
    bright.convertTo(dim, -1, 0.1, 8);
    JsonNode fit = match(dim, bright, "--model", "fundamental");
    assertThat(fit.get("inliers").asInt()).isGreaterThan(80);
    assertThat(fit.get("overlap").asDouble()).isGreaterThan(0.7);
    assertThat(fit.get("planar").asBoolean()).isTrue();
    assertThat(fit.at("/transform/0/0").asDouble()).isCloseTo(1, within(0.01));
  }

  @Test
  void asiftFindsASteepView() throws IOException {
    Mat front = Pictures.patch(60, 10, 160);
    Mat steep = new Mat();
    Imgproc.resize(front, steep, new Size(40, 160), 0, 0, Imgproc.INTER_AREA);
    assertThat(match(front, steep).get("inliers").asInt()).isZero();
    JsonNode fit = match(front, steep, "--features", "asift", "--model", "affine");
    assertThat(fit.at("/transform/0/0").asDouble()).isCloseTo(0.25, within(0.01));
  }

  /** Signed descriptors that a ratio of 0.8 mostly fails, seen by a camera that steps right. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 400})
  void learnedFeaturesGiveAPoseInPixelsOrFromMinusOneToOne(double focal) throws IOException {
    Random random = new Random(1);
    List<Number[]> rows = new ArrayList<>();
    List<Number[]> otherRows = new ArrayList<>();
    List<Number[]> points = new ArrayList<>();
    List<Number[]> otherPoints = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      Number[] row = new Number[256];
      Number[] other = new Number[256];
      for (int j = 0; j < row.length; j++) {
        row[j] = random.nextGaussian();
        other[j] = 0.33 * row[j].doubleValue() + 0.94 * random.nextGaussian();
      }
      double x = random.nextDouble(-0.7, 1);
      double y = random.nextDouble(-1, 1);
      rows.add(row);
      otherRows.add(other);
      points.add(new Number[] {focal * x, focal * y});
      otherPoints.add(new Number[] {focal * (x - random.nextDouble(0.05, 0.3)), focal * y});
    }
    Path first = save("a.npy", rows);
    Path second = save("b.npy", otherRows);
    assertThat(Run.json("match", first, second, "--ratio", 0.8).get("matches").asInt())
        .isLessThan(10);
    assertThat(Run.json("match", first, second).get("matches").asInt()).isGreaterThan(120);
    JsonNode fit =
        Run.json(
            "match",
            first,
            second,
            "--keypoints",
            save("a-xy.npy", points),
            save("b-xy.npy", otherPoints),
            "--model=essential",
            "--intrinsics=" + focal + "," + focal + ",0,0");
    assertThat(fit.get("inliers").asInt()).isGreaterThan(120);
    assertThat(fit.get("rotation")).hasSize(9);
    assertThat(fit.at("/rotation/0").asDouble()).isCloseTo(1, within(1e-4));
    assertThat(fit.at("/translation/0").asDouble()).isCloseTo(-1, within(1e-4));
  }

  @Test
  void camerasAndTheEssentialMatrixGoTogether() {
    Path box = Run.IMAGES.resolve("box.png");
    Run.of("match", box, box, "--model=essential").failsWith("needs --intrinsics");
    Run.of("match", box, box, "--intrinsics=1,1,0,0").failsWith("needs --model essential");
    Run.of("match", box, box, "--model=essential", "--intrinsics=1,1,0").failsWith("four numbers");
    Run.of("match", box, box, "--model=essential", "--intrinsics=0,1,0,0").failsWith("above 0");
    Run.of("find", box, box, "--model=essential").failsWith("only match");
  }
}

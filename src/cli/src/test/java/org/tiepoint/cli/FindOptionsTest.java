package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Natives;

/** What {@code find} adds to the finder: its files, its options and its words. */
class FindOptionsTest {
  private static final Scalar ORANGE = new Scalar(20, 140, 240, 255);

  @TempDir Path folder;

  @BeforeEach
  void loadOpenCv() {
    Natives.load();
  }

  private Path save(String name, Mat image) {
    return Pictures.save(folder.resolve(name), image);
  }

  private static Mat written(Mat image, String text, int left, int top) {
    Imgproc.putText(
        image, text, new Point(left + 4, top + 22), Imgproc.FONT_HERSHEY_SIMPLEX, 0.6, ORANGE, 2);
    return image;
  }

  private static Mat dark(int width, int height) {
    return new Mat(height, width, CvType.CV_8UC3, Scalar.all(30));
  }

  @Test
  void transparentArtworkIsFoundOnADarkScreenWithItsScore() throws IOException {
    Path art = save("art.png", written(Mat.zeros(32, 80, CvType.CV_8UC4), "Garage", 0, 0));
    Path screen = save("screen.png", written(dark(140, 70), "Garage", 30, 20));
    assertThat(Run.of("find", art, screen).text())
        .startsWith("Found at (30, 20) (110, 20)")
        .contains("with score ");
    assertThat(Run.json("find", art, screen).at("/found/0/score").asDouble()).isBetween(0.95, 1.0);
  }

  @Test
  void translucentArtworkStaysTranslucent() {
    Mat art = written(Mat.zeros(32, 80, CvType.CV_8UC4), "Garage", 0, 0);
    Core.multiply(art, new Scalar(1, 1, 1, 0.5), art);
    Mat screen = written(dark(140, 70), "Garage", 30, 20);
    Core.addWeighted(screen, 0.5, dark(140, 70), 0.5, 0, screen);
    assertThat(Run.of("find", save("art.png", art), save("screen.png", screen)).text())
        .startsWith("Found at (30, 20)");
  }

  @Test
  void notFoundSaysHowNearAndWhyAndAMaskOrALowerScoreAdmitsThePlace() throws IOException {
    Path label = save("label.png", written(dark(110, 32), "Page 1 of 9", 0, 0));
    Path screen = save("screen.png", written(dark(170, 70), "Page 7 of 9", 30, 20));
    Path aligned = folder.resolve("aligned.png");
    Run run = Run.of("find", label, screen, "--aligned", aligned);
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out())
        .startsWith("Not found")
        .contains("(30, 20)", "score 0.", "a part of it differs");
    assertThat(aligned).doesNotExist();
    JsonNode json = new ObjectMapper().readTree(Run.of("find", label, screen, "--json").out());
    assertThat(json.get("found")).isEmpty();
    assertThat(json.get("reason").asText()).isEqualTo("a part of it differs");
    double score = json.at("/nearest/score").asDouble();
    assertThat(Run.of("find", label, screen, "--min-score", score).text())
        .startsWith("Found at (30, 20)");
    Mat mask = new Mat(32, 110, CvType.CV_8U, Scalar.all(255));
    mask.colRange(54, 76).setTo(Scalar.all(0));
    assertThat(Run.of("find", label, screen, "--mask", save("mask.png", mask)).text())
        .startsWith("Found at (30, 20)");
  }

  @Test
  void aTurnedPlaceIsAlignedUnlessItMustBeUpright() throws IOException {
    Mat box = Pictures.patch();
    Mat large = new Mat();
    Imgproc.resize(box, large, new Size(), 2, 2, Imgproc.INTER_CUBIC);
    Core.rotate(large, large, Core.ROTATE_90_CLOCKWISE);
    Mat scene = new Mat(280, 300, CvType.CV_8U, Scalar.all(90));
    large.copyTo(scene.submat(new Rect(30, 10, 256, 256)));
    Path object = save("box.png", box);
    Path turned = save("turned.png", scene);
    Path aligned = folder.resolve("aligned.png");
    JsonNode found =
        Run.json(
            "find", object, turned, "--aligned", aligned, "--max-size", 150, "--max-features", 300);
    assertThat(found.at("/found/0/corners/0/0").asDouble()).isCloseTo(285, within(2.0));
    Mat written = Imgcodecs.imread(aligned.toString(), Imgcodecs.IMREAD_UNCHANGED);
    assertThat(Core.norm(written, box, Core.NORM_L1) / box.total()).isLessThan(12);
    assertThat(Run.of("find", object, turned, "--upright", "--max-size", 150).out())
        .contains("Not found", "it is turned");
  }

  @Test
  void badOptionsAreNamed() {
    Path box = save("box.png", Pictures.patch());
    Path out = folder.resolve("out.png");
    Run.of("find", box, box, "--min-score", 80).failsWith("--min-score", "from 0 to 1");
    Run.of("find", box, box, "--aligned", box).failsWith("also an input");
    Run.of("find", box, box, "--aligned", out, "--out", out).failsWith("both name");
    Run.of("find", box, box, "--mask", save("mask.png", dark(9, 9))).failsWith("size of no image");
    Run.of("find", save("flat.png", dark(9, 9)), box).failsWith("one colour");
  }
}

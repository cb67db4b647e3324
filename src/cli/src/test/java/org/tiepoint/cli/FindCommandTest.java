package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Natives;

/** {@code find}, and the fit of {@code match}. */
class FindCommandTest {
  @TempDir Path folder;

  @BeforeAll
  static void loadOpenCv() {
    Natives.load();
  }

  private static Mat button(String label) {
    Mat button = new Mat(45, 139, CvType.CV_8U, Scalar.all(100));
    Imgproc.putText(
        button,
        label,
        new Point(12, 28),
        Imgproc.FONT_HERSHEY_SIMPLEX,
        0.55,
        Scalar.all(255),
        1,
        Imgproc.LINE_AA);
    return button;
  }

  private static List<String> topLefts(JsonNode found) {
    return found
        .valueStream()
        .map(instance -> instance.at("/corners/0"))
        .map(at -> Math.round(at.get(0).asDouble()) + "," + Math.round(at.get(1).asDouble()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aButtonIsFoundAsOftenAsItIsShownAndItsLookAlikeNever(int shown) throws IOException {
    Mat screen = new Mat(150, 340, CvType.CV_8U, Scalar.all(240));
    button("Cancel order").copyTo(screen.submat(new Rect(11, 90, 139, 45)));
    for (int i = 0; i < shown; i++) {
      button("Submit order").copyTo(screen.submat(new Rect(11 + 170 * i, 15, 139, 45)));
    }
    Path object = Pictures.save(folder.resolve("button.png"), button("Submit order"));
    Path scene = Pictures.save(folder.resolve("screen.png"), screen);
    Run run = Run.of("find", object, scene, "--all", "--json");
    assertThat(run.status()).as(run.err()).isEqualTo(shown == 0 ? 3 : 0);
    assertThat(topLefts(new ObjectMapper().readTree(run.out()).get("found")))
        .containsExactlyInAnyOrderElementsOf(List.of("11,15", "181,15").subList(0, shown));
  }

  @Test
  void fourTurnedBoxesAreFoundInABin() throws IOException {
    Mat box = Pictures.patch();
    Mat bin = new Mat(380, 380, CvType.CV_8U, Scalar.all(90));
    for (int i = 0; i < 4; i++) {
      Mat warp = Imgproc.getRotationMatrix2D(new Point(64, 64), 25 + 80 * i, 1);
      warp.put(0, 2, warp.get(0, 2)[0] + 35 + 180 * (i % 2));
      warp.put(1, 2, warp.get(1, 2)[0] + (i < 2 ? 35 : 215));
      Imgproc.warpAffine(box, bin, warp, bin.size(), Imgproc.INTER_LINEAR, Core.BORDER_TRANSPARENT);
    }
    Path object = Pictures.save(folder.resolve("box.png"), box);
    Path scene = Pictures.save(folder.resolve("bin.png"), bin);
    Path picture = folder.resolve("found.png");
    JsonNode found = Run.json("find", object, scene, "--all", "--out", picture).get("found");
    assertThat(found)
        .extracting(
            instance ->
                List.of(
                    Math.round(
                        (instance.at("/corners/0/0").asDouble()
                                + instance.at("/corners/2/0").asDouble())
                            / 20),
                    Math.round(
                        (instance.at("/corners/0/1").asDouble()
                                + instance.at("/corners/2/1").asDouble())
                            / 20)))
        .containsExactlyInAnyOrder(
            List.of(10L, 10L), List.of(28L, 10L), List.of(10L, 28L), List.of(28L, 28L));
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(128 + 380);
    assertThat(Run.of("find", object, scene, "--model", "similarity").text())
        .containsOnlyOnce("Found at")
        .contains("4 times");
    Run.of("find", object, scene, "--model", "fundamental").failsWith("no corners");
    Run.of("find", object, scene, "--out", scene).failsWith("also an input");
  }

  @Test
  void matchFindsACropInEitherOrderAndSaysWhyNot() throws IOException {
    Path photo = Run.IMAGES.resolve("box.png");
    Path crop = Pictures.save(folder.resolve("crop.png"), Pictures.patch(150, 60, 70));
    assertThat(Run.json("match", crop, photo).at("/transform/0/2").asDouble())
        .isBetween(149.5, 150.5);
    JsonNode back = Run.json("match", photo, crop, "--model", "affine");
    assertThat(back.at("/transform/0/2").asDouble()).isBetween(-150.5, -149.5);
    Path other = Pictures.save(folder.resolve("other.png"), Pictures.patch(10, 60, 70));
    JsonNode none = Run.json("match", crop, other);
    assertThat(none.get("transform").isNull()).isTrue();
    assertThat(none.get("reason").asText()).contains("distinct matches", "8 are needed");
  }
}

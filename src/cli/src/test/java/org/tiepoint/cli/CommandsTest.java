package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

class CommandsTest {
  private static final Path IMAGES = Path.of(System.getProperty("tiepoint.root"), "test-images");
  private static final Path BOX = IMAGES.resolve("box.png");
  private static final Path SCENE = IMAGES.resolve("box_in_scene.png");
  private static final Path CAMERA = IMAGES.resolve("camera.png");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"match", "index", "query", "tune"})
  void helpHasAnExample(String command) {
    assertThat(Run.of(command, "--help").text()).contains("Example:", "--json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sift", "orb", "brisk", "akaze", "kaze"})
  void matchFindsTheBoxInTheScene(String detector) throws IOException {
    Path out = folder.resolve("matches.png");
    JsonNode result =
        Run.of("match", BOX, SCENE, "--features", detector, "--out", out, "--json").json();
    assertThat(result.get("inliers").asInt()).isBetween(10, result.get("matches").asInt());
    // Where the box's top left corner lands.
    assertThat(result.at("/transform/0/2").asDouble()).isBetween(105.0, 130.0);
    assertThat(result.at("/transform/1/2").asDouble()).isBetween(148.0, 173.0);
    assertThat(ImageIO.read(out.toFile()).getWidth()).isEqualTo(324 + 512);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sift", "orb", "brisk", "akaze", "kaze"})
  void imagesWithoutFeaturesMatchNothing(String detector) {
    Path patch = Pictures.save(folder.resolve("patch.png"), Pictures.patch(90, 40, 90));
    for (int side : new int[] {1, 16, 100}) {
      Path blank = folder.resolve("blank.png");
      Images.write(blank, Mat.zeros(side, side, CvType.CV_8U));
      Path out = folder.resolve("out.png");
      assertThat(Run.of("match", blank, patch, "--features", detector, "--out", out).text())
          .contains(" 0 matches", "no homography");
      assertThat(Run.of("match", patch, blank, "--features", detector).text())
          .contains(" 0 matches");
    }
  }

  @Test
  void badImagesGetOneLine() throws IOException {
    Path words = Files.writeString(folder.resolve("a.png"), "some words, no picture");
    Run.of("match", folder.resolve("gone.png"), words).failsWith("gone.png", "no such file");
    Run.of("match", words, words).failsWith("a.png", "not an image");
    for (String name : new String[] {"box.png", "leuvenA.jpg"}) {
      byte[] whole = Files.readAllBytes(IMAGES.resolve(name));
      Path cut = Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length / 2));
      Run.of("match", cut, cut).failsWith(name, "cut short");
    }
  }

  @Test
  void badOptionsGetOneLine() {
    Run.of("match", BOX).failsWith("SECOND", "--help");
    Run.of("match", BOX, SCENE, "--ratio", "1.5").failsWith("--ratio", "1.5");
    Run.of("match", BOX, SCENE, "--index", "nonsense").failsWith("nonsense");
    Run.of("tune", BOX, "--precision", "90").failsWith("precision", "90");
    Run.of("tune", BOX, "--precision", "0.9", "--recall", "0.9").failsWith("not both");
    Run.of("index", folder, "--out", folder.resolve("m.tpm")).failsWith("no images");
    Run.of("query", BOX, BOX).failsWith("not a Tiepoint model");
  }

  @Test
  void noPhotographIsOverwritten() throws IOException {
    Path photo = Files.copy(BOX, folder.resolve("photo.png"));
    Run.of("match", photo, SCENE, "--out", photo).failsWith("also an input");
    Run.of("index", "--out", photo, SCENE).failsWith(".tpm");
    assertThat(photo).hasSameBinaryContentAs(BOX);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sift", "orb"})
  void queryUsesTheModelsDetector(String detector) throws IOException {
    Path other = folder.resolve("other.png");
    Pictures.save(other, Images.readGray(CAMERA).submat(50, 250, 150, 350));
    Path odd = Files.copy(SCENE, folder.resolve("100% \"odd\"\nname.png"));
    Path model = folder.resolve("model.tpm");
    JsonNode made =
        Run.of("index", other, odd, "--features", detector, "--out", model, "--json").json();
    assertThat(made.get("images").asInt()).isEqualTo(2);
    JsonNode results = Run.of("query", model, BOX, "--json").json().at("/queries/0/results");
    assertThat(results.at("/0/name").asText()).isEqualTo(odd.toString());
    assertThat(Run.of("query", model, BOX, "--top", 1).text()).hasLineCount(3);
    Run.of("query", model, BOX, "--features", "akaze").failsWith(detector, "akaze");
  }

  @Test
  void descriptorFilesAreIndexedAndQueried() throws IOException {
    bvecs("10.bvecs", 32, 1);
    Path second = bvecs("2.bvecs", 32, 2);
    Path model = folder.resolve("model.tpm");
    Run.of("index", folder, "--out", model).failsWith("2.bvecs", "--bytes");
    Run.of("index", folder, "--bytes", "bits", "--out", model).text();
    JsonNode best = Run.of("query", model, second, "--json").json().at("/queries/0/results/0");
    assertThat(best.get("image").asInt()).isZero();
    assertThat(best.get("votes").asInt()).isEqualTo(500);
    Run.of("query", model, BOX).failsWith("--features orb");
    Path wide = bvecs("wide.bvecs", 64, 3);
    Run.of("query", model, wide).failsWith("wide.bvecs", "64", "32");
    Run.of("index", second, wide, "--bytes", "bits", "--out", model).failsWith("wide.bvecs");
  }

  @Test
  void aProgramsModelOfBytesIsQueried() throws IOException {
    Matcher matcher = Matcher.create();
    matcher.add(Descriptors.ofBytes(new byte[128], 128));
    Path model = folder.resolve("bytes.tpm");
    Model.saveModel(matcher, model);
    assertThat(Run.of("query", model, bvecs("q.bvecs", 128, 1)).text()).contains("  #0");
  }

  @Test
  void tuneReportsPlotsAndSaves() throws IOException {
    Path plot = folder.resolve("frontier.png");
    Path model = folder.resolve("tuned.tpm");
    JsonNode result =
        Run.of("tune", SCENE, "--queries", BOX, "--plot", plot, "--out", model, "--json").json();
    ReleasedCommandsTest.assertKeys("tune", result);
    assertThat(result.get("precision").asDouble()).isBetween(0.9, 1.0);
    assertThat(result.get("frontier")).isNotEmpty();
    assertThat(Model.loadModel(model).tuning().orElseThrow().spec())
        .hasToString(result.get("spec").asText());
    assertThat(ImageIO.read(plot.toFile()).getWidth()).isPositive();
  }

  private Path bvecs(String name, int width, long seed) throws IOException {
    Random random = new Random(seed);
    ByteBuffer content = ByteBuffer.allocate(500 * (4 + width)).order(ByteOrder.LITTLE_ENDIAN);
    byte[] row = new byte[width];
    while (content.hasRemaining()) {
      random.nextBytes(row);
      content.putInt(width).put(row);
    }
    return Files.write(folder.resolve(name), content.array());
  }
}

package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code query --verify} and {@code model}. */
class SearchCommandsTest {
  @TempDir Path folder;
  private Path model;
  private Path left;
  private Path right;

  @BeforeEach
  void indexTwoHalves() throws IOException {
    model = folder.resolve("m.tpm");
    left = patch("left.png", 0, 40, 128);
    right = patch("right.png", 160, 40, 128);
    Run.json("index", left, right, "--out", model);
  }

  private Path patch(String name, int x, int y, int side) {
    return Pictures.save(folder.resolve(name), Pictures.patch(x, y, side));
  }

  private JsonNode hits(Path query, Object... options) throws IOException {
    Object[] words = Stream.concat(Stream.of("query", model, query), Stream.of(options)).toArray();
    return Run.json(words).at("/queries/0/results");
  }

  private List<String> stored() throws IOException {
    return Run.json("model", "info", model)
        .get("stored")
        .valueStream()
        .map(image -> image.get("image") + " " + Path.of(image.get("name").asText()).getFileName())
        .toList();
  }

  @Test
  void aVerifiedQueryListsOnlyWhatPassesAndNeedsNoOriginals() throws IOException {
    Path crop = patch("crop.png", 180, 70, 80);
    Files.delete(right);
    Path picture = folder.resolve("hits.png");
    JsonNode hits = hits(crop, "--verify", "--out", picture);
    assertThat(hits).hasSize(1);
    assertThat(hits.at("/0/name").asText()).isEqualTo(right.toString());
    assertThat(hits.at("/0/inliers").asInt()).isGreaterThan(30);
    assertThat(hits.at("/0/score").asDouble()).isBetween(0.2, 1.0);
    assertThat(hits.at("/0/corners/2/0").asDouble()).isBetween(99.5, 100.5);
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(2 * 336);

    Path absent = Run.IMAGES.resolve("rocket.jpg");
    assertThat(hits(absent, "--ratio", 1)).hasSize(2);
    assertThat(hits(absent, "--ratio", 1, "--verify")).isEmpty();
    Run.of("query", model, crop, "--model", "affine").failsWith("need --verify");
    Run.of("query", model, crop, "--out", left).failsWith("also an input");
  }

  @Test
  void imagesAreAddedReplacedAndRemovedWithoutTheOthersFiles() throws IOException {
    Files.delete(right);
    Path middle = patch("middle.png", 100, 90, 100);
    Run.json("model", "add", model, middle, left);
    assertThat(stored()).containsExactly("1 right.png", "2 middle.png", "3 left.png");
    assertThat(hits(middle, "--verify").at("/0/image").asInt()).isEqualTo(2);

    Run.of("model", "remove", model, left, "nothing.png").failsWith("holds no image nothing.png");
    Run.of("model", "add", model, left, folder.resolve("lost.png")).failsWith("lost.png");
    Run.of("model", "add", model, left, "--features", "orb").failsWith("like sift's");
    assertThat(stored()).hasSize(3);
    Run.json("model", "remove", model, "middle.png", 1);
    assertThat(stored()).containsExactly("3 left.png");
    Run.json("model", "remove", model, left);
    assertThat(hits(left, "--verify")).isEmpty();
    Run.json("model", "add", model, left, "--features", "orb");
    assertThat(Run.json("model", "info", model).get("detector").asText()).isEqualTo("orb");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("m.tpm", "left.png", "middle.png");
  }

  @Test
  void writersAtOnceLoseNothing() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process other =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "model",
                "remove",
                model.toString(),
                left.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    int added = 0;
    do {
      Path one = patch("a" + added++ + ".png", 150, 60, 48);
      Path two = patch("a" + added++ + ".png", 190, 60, 48);
      CompletableFuture<Run> beside =
          CompletableFuture.supplyAsync(() -> Run.of("model", "add", model, one));
      Run.json("model", "add", model, two);
      beside.get().text();
    } while (other.isAlive());
    assertThat(other.waitFor()).isZero();
    assertThat(stored()).hasSize(1 + added).doesNotContain("0 left.png");
  }
}

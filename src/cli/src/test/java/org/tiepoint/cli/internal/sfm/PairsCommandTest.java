package org.tiepoint.cli.internal.sfm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.cli.Run;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

class PairsCommandTest {
  private static final int SIDE = 160;
  private static final BufferedImage ASTRONAUT = crop("astronaut.png");
  private static final BufferedImage COFFEE = crop("coffee.png");

  @TempDir Path folder;
  private Path images;
  private Path out;

  /** Image b is image a turned by 180 degrees, and c shows something else. */
  @BeforeEach
  void createImages() throws IOException {
    images = Files.createDirectory(folder.resolve("images"));
    out = folder.resolve("out");
    BufferedImage a = ASTRONAUT;
    BufferedImage b = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    for (int i = 0; i < SIDE * SIDE; i++) {
      b.setRGB(SIDE - 1 - i % SIDE, SIDE - 1 - i / SIDE, a.getRGB(i % SIDE, i / SIDE));
    }
    ImageIO.write(a, "png", images.resolve("a.png").toFile());
    ImageIO.write(b, "png", images.resolve("b.PNG").toFile());
    ImageIO.write(COFFEE, "png", images.resolve("c.png").toFile());
  }

  @Test
  void colmapGetsACopyOfAnImageThatItCannotRead() throws IOException {
    BufferedImage deep = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_USHORT_GRAY);
    deep.getGraphics().drawImage(COFFEE, 0, 0, null);
    ImageIO.write(deep, "png", images.resolve("c.png").toFile());
    Path copies = out.resolve("renamed-images");
    assertThat(Run.json("pairs", images, "-o", out).get("imagePath").asText())
        .isEqualTo(copies.toString());
    assertThat(out.resolve("images.txt")).hasContent("a.png\nb.PNG\nc.png.png");
    assertThat(ImageIO.read(copies.resolve("c.png.png").toFile()).getType())
        .isEqualTo(BufferedImage.TYPE_3BYTE_BGR);
  }

  @Test
  void theImageListOfAReconstructionIsNotReplaced() throws IOException {
    Path list =
        Files.writeString(Files.createDirectory(out).resolve("images.txt"), "# Image list\n");
    Run.of("pairs", images, "-o", out, "--overwrite").failsWith("not a list of images");
    assertThat(list).hasContent("# Image list");
  }

  private static BufferedImage crop(String name) {
    try {
      return ImageIO.read(Run.IMAGES.resolve(name).toFile()).getSubimage(150, 50, SIDE, SIDE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, List<double[]>> matches() throws IOException {
    Map<String, List<double[]>> pairs = new LinkedHashMap<>();
    for (String block : Files.readString(out.resolve("matches.txt")).split("\n\n", 0)) {
      pairs.put(block.lines().findFirst().orElseThrow(), rows(block));
    }
    return pairs;
  }

  private List<double[]> features(String name) throws IOException {
    String text = Files.readString(out.resolve("features/" + name + ".txt"));
    List<double[]> rows = rows(text);
    assertThat(text).startsWith(rows.size() + " 128\n");
    return rows;
  }

  private static List<double[]> rows(String block) {
    return block
        .lines()
        .skip(1)
        .map(line -> Arrays.stream(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }

  @Test
  void theLocalAffineFilterFindsWhatAStrictRatioLoses() throws IOException {
    Run.of("pairs", images, "--out", out, "--ratio", 0.05).text();
    int strict = matches().get("a.png b.PNG").size();
    Run.of("pairs", images, "--out", out, "--ratio", 0.05, "--local-affine", "--overwrite").text();
    assertThat(matches().get("a.png b.PNG")).hasSizeGreaterThan(strict + 10);
    assertThat(matches().get("a.png c.png")).isEmpty();
  }

  @Test
  void writesKeypointsAndMatchesInColmapsConventions() throws IOException {
    for (int maxSize : new int[] {SIDE, 120}) {
      JsonNode report =
          Run.json("pairs", images, "-o", out, "--max-size=" + maxSize, "--overwrite");
      Map<String, List<double[]>> pairs = matches();
      assertThat(pairs).containsOnlyKeys("a.png b.PNG", "a.png c.png", "b.PNG c.png");
      assertThat(report.get("matches").asInt())
          .isEqualTo(pairs.values().stream().mapToInt(List::size).sum());
      assertThat(pairs.get("a.png c.png")).hasSizeLessThan(15);
      List<double[]> a = features("a.png");
      List<double[]> b = features("b.PNG");
      assertThat(a.get(0)).hasSize(4 + 128);
      assertThat(Math.sqrt(Arrays.stream(a.get(0)).skip(4).map(v -> v * v).sum()))
          .isCloseTo(512, within(4.0));
      // With the origin at the image's corner, opposite points add up to its side.
      double[] sums =
          pairs.get("a.png b.PNG").stream()
              .mapToDouble(match -> a.get((int) match[0])[0] + b.get((int) match[1])[0])
              .sorted()
              .toArray();
      assertThat(sums).hasSizeGreaterThan(40);
      assertThat(sums[sums.length / 2]).isCloseTo(SIDE, within(0.1));
    }
    assertThat(out.toFile().list())
        .containsExactlyInAnyOrder("features", "images.txt", "matches.txt", "pairs.png");
    assertThat(ImageIO.read(out.resolve("pairs.png").toFile()).getWidth()).isGreaterThan(200);
  }

  @Test
  void ignoresExifOrientationAsColmapDoes() throws IOException {
    images = Files.createDirectory(folder.resolve("jpegs"));
    ByteArrayOutputStream jpeg = new ByteArrayOutputStream();
    ImageIO.write(ASTRONAUT, "jpg", jpeg);
    byte[] plain = jpeg.toByteArray();
    jpeg.reset();
    jpeg.write(plain, 0, 2);
    jpeg.write(
        HexFormat.of()
            .parseHex("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000"));
    jpeg.write(plain, 2, plain.length - 2);
    Files.write(images.resolve("plain.jpg"), plain);
    Files.write(images.resolve("turned.jpg"), jpeg.toByteArray());
    Run.json("pairs", images, "-o", out, "--sequential=1");
    assertThat(out.resolve("features/turned.jpg.txt"))
        .hasSameTextualContentAs(out.resolve("features/plain.jpg.txt"));
  }

  @Test
  void refusesAFolderThatAnotherRunHoldsButNotOneThatItLeft() throws IOException {
    try (Workspace other = new Workspace(out)) {
      Files.writeString(other.scratch.resolve("half"), "done");
      assertThat(Run.failure("pairs", images, "-o", out, "--overwrite")).contains("another run");
      assertThat(other.scratch.resolve("half")).exists();
    }
    assertThat(out).isEmptyDirectory();
    Files.createFile(out.resolve(".tiepoint-lock"));
    Files.createDirectories(out.resolve(".tiepoint-unfinished/staged"));
    Run.json("pairs", images, "--out", out);
    assertThat(out.toFile().list()).hasSize(4);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aSignalLeavesNoTraceAndNoFile() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Endless.class.getName(),
                out.toString())
            .redirectError(folder.resolve("err").toFile())
            .start();
    try {
      assertTimeoutPreemptively(
          Duration.ofMinutes(3),
          () -> assertThat(child.inputReader(UTF_8).readLine()).isEqualTo("writing"));
      assertThat(out).isNotEmptyDirectory();
      child.toHandle().destroy();
      assertThat(child.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      child.destroyForcibly();
    }
    assertThat(folder.resolve("err")).isEmptyFile();
    assertThat(out).isEmptyDirectory();
  }

  /** Makes files as the commands do, until it is stopped. */
  static final class Endless {
    private Endless() {}

    public static void main(String[] args) throws IOException {
      Shutdown.install();
      Path out = Path.of(args[0]);
      try (Workspace workspace = new Workspace(out)) {
        Shutdown.guard(() -> Files.createFile(workspace.scratch.resolve("features")));
        Shutdown.guard(
            () ->
                Internals.write(
                    out.resolve("model.tpm"),
                    stream -> {
                      System.out.println("writing");
                      while (true) {
                        stream.write(0);
                      }
                    }));
      }
    }
  }

  @Test
  void reportsAndSkipsUnreadableImages() throws IOException {
    Files.writeString(images.resolve("a2.jpg"), "not an image");
    Files.writeString(images.resolve("notes.txt"), "not meant as one");
    ImageIO.write(
        new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB),
        "png",
        images.resolve("dot.png").toFile());
    Run run = Run.of("pairs", images, "-o", out, "--sequential=1");
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("Skipped a2.jpg").doesNotContain("notes.txt");
    assertThat(matches()).containsOnlyKeys("a.png b.PNG", "b.PNG c.png", "c.png dot.png");
    assertThat(Files.readAllLines(out.resolve("images.txt")))
        .containsExactly("a.png", "b.PNG", "c.png", "dot.png");
  }

  @Test
  void givesColmapCopiesWithoutSpacesInTheirNames() throws IOException {
    Path day = Files.createDirectory(images.resolve("day 1"));
    Files.move(images.resolve("a.png"), day.resolve("x y.png"));
    Files.move(images.resolve("b.PNG"), day.resolve("x_y.png"));
    Path list = Files.writeString(folder.resolve("list.txt"), "day 1/x y.png day 1/x_y.png\n");
    JsonNode report = Run.json("pairs", images, "-o", out, "--list", list);
    assertThat(matches()).containsOnlyKeys("day_1/x_y.png day_1/x_y_.png");
    Path renamed = Path.of(report.get("imagePath").asText());
    assertThat(renamed.resolve("day_1/x_y.png")).hasSameBinaryContentAs(day.resolve("x y.png"));
    assertThat(renamed.resolve("day_1/x_y_.png")).hasSameBinaryContentAs(day.resolve("x_y.png"));
    assertThat(renamed.resolve("c.png")).exists();
    assertThat(features("day_1/x_y_.png")).isNotEmpty();
  }

  @Test
  void keepsEarlierResultsAndNeverReadsItsOwnPicture() throws IOException {
    out = images.resolve("out");
    Run.json("pairs", images, "-o", out, "--likely=1");
    assertThat(matches()).containsKey("a.png b.PNG").hasSizeLessThan(3);
    String before = Files.readString(out.resolve("matches.txt"));
    assertThat(Run.failure("pairs", images, "-o", out)).contains("--overwrite");
    Files.writeString(images.resolve("a.png"), "broken");
    Files.writeString(images.resolve("c.png"), "broken");
    assertThat(Run.failure("pairs", images, "-o", out, "--overwrite")).contains("fewer than two");
    assertThat(out.resolve("matches.txt")).hasContent(before);
    assertThat(out.toFile().list()).hasSize(4);
  }

  @Test
  void refusesBadInputBeforeWriting() throws IOException {
    Path list = Files.writeString(folder.resolve("list.txt"), "a.png z.png\n");
    assertThat(Run.failure("pairs", images, "-o", out, "--list", list)).contains("'z.png'");
    assertThat(Run.failure("pairs", folder.resolve("none"), "-o", out)).contains("not a folder");
    assertThat(Run.failure("pairs", images, "-o", list)).contains("not a folder");
    assertThat(Run.failure("pairs", images, "-o", out, "--max-size=0")).contains("at least 1");
    assertThat(out).doesNotExist();
  }

  @Test
  void helpShowsAnExample() {
    assertThat(Run.of("pairs", "--help").out()).contains("tiepoint pairs photos");
    assertThat(Run.of("colmap", "--help").out()).contains("tiepoint colmap scene.db");
  }
}

package org.tiepoint.cli.internal.inputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.Pictures;
import org.tiepoint.cli.Run;
import org.tiepoint.cli.internal.images.Images.Orientation;
import org.tiepoint.match.Keypoints;
import org.tiepoint.model.Model;

class InputsTest {
  @TempDir Path folder;
  private Path photos;
  private Path photo;
  private Path model;

  @BeforeEach
  void createPhotos() throws IOException {
    photos = Files.createDirectories(folder.resolve("photos/day")).getParent();
    photo = Pictures.save(photos.resolve("a.png"), Pictures.patch());
    Pictures.save(photos.resolve("day/b.jpg"), Pictures.patch(100, 50, 128));
    model = folder.resolve("model.tpm");
  }

  @Test
  void nothingIsLeftOutInSilence() throws IOException {
    Files.writeString(photos.resolve("IMG_1.HEIC"), "....ftypheic....mif1heic");
    Files.write(photos.resolve("cut.png"), Arrays.copyOf(Files.readAllBytes(photo), 500));
    Files.copy(photo, photos.resolve("nameless"));
    Files.writeString(photos.resolve("notes.txt"), "words");
    Pictures.save(photos.resolve("blank.png"), Mat.zeros(40, 40, CvType.CV_8U));
    Run run = Run.of("index", photos, "-o", model, "--json");
    assertThat(run.notices())
        .contains("IMG_1.HEIC: it is a HEIC", "cut.png: the image is cut short", "1 .txt")
        .contains("nameless: it is a PNG", "No features in " + photos.resolve("blank.png"))
        .contains("--recursive reads: day")
        .doesNotContain("Replaced");
    assertThat(run.json().get("images").asInt()).isEqualTo(2);
    assertThat(run.json().get("skipped")).hasSize(2);

    assertThat(Run.of("index", photos, "-o", model, "--recursive").notices())
        .contains("Replaced the earlier " + model)
        .doesNotContain("subfolders");
    assertThat(Model.loadModel(model).imageCount()).isEqualTo(3);
    Run.of("index", photo, photos.resolve("cut.png"), "-o", model).failsWith("cut short");
  }

  @Test
  void aChangedModelCanGoElsewhere() throws IOException {
    Path more = folder.resolve("more.tpm");
    Run.json("index", photo, "-o", model);
    Run.json("model", "add", model, photos.resolve("day"), "-o", more);
    assertThat(Model.loadModel(model).imageCount()).isEqualTo(1);
    assertThat(Model.loadModel(more).imageCount()).isEqualTo(2);
    Run.of("model", "add", model, photo, "-o", photo).failsWith(".tpm");
  }

  @Test
  void threadsDoNotChangeTheModel() throws IOException {
    Path other = folder.resolve("other.tpm");
    Object[] inputs = {"index", photos, photo, photos, "--recursive", "--features=brisk", "", ""};
    for (Path out : new Path[] {model, other}) {
      inputs[6] = "--threads=" + (out.equals(model) ? 1 : 4);
      inputs[7] = "--out=" + out;
      assertThat(Run.json(inputs).get("descriptors").asInt()).isPositive();
    }
    assertThat(other).hasSameBinaryContentAs(model);
    Run.of("index", photo, "-o", model, "--threads=0").failsWith("--threads must");
  }

  @Test
  void shrinkingKeepsTheOriginalsCoordinates() throws IOException {
    Mat large = new Mat();
    Imgproc.resize(Pictures.patch(), large, new Size(512, 512));
    Path file = Pictures.save(folder.resolve("large.png"), large);
    JsonNode map = Run.json("match", photo, file, "--max-size=128").get("transform");
    double[] centre = new double[3];
    Arrays.setAll(
        centre,
        row ->
            63.5 * (map.get(row).get(0).asDouble() + map.get(row).get(1).asDouble())
                + map.get(row).get(2).asDouble());
    assertThat(centre[0] / centre[2]).isCloseTo(255.5, within(0.6));
    assertThat(centre[1] / centre[2]).isCloseTo(255.5, within(0.6));
  }

  @Test
  void aboveSixteenMegapixelsAnImageIsShrunk() {
    Path file = Pictures.save(folder.resolve("huge.pgm"), Mat.zeros(4000, 6250, CvType.CV_8U));
    Notices notices = new Notices();
    Size seen =
        new ImageReader(new ImageOptions(), Integer.MAX_VALUE, Orientation.UPRIGHT)
            .detect(Source.of(file), notices, 1, shrunk -> shrunk.gray.size());
    assertThat(seen).isEqualTo(new Size(5000, 3200));
    StringBuilder told = new StringBuilder();
    notices.tell(told::append, new HashSet<>());
    assertThat(told).contains("huge.pgm", "6250 x 4000", "--max-size");
  }

  @Test
  void masksFollowColmapsConvention() throws IOException {
    Mat rightHalf = Mat.zeros(128, 128, CvType.CV_8U);
    rightHalf.colRange(64, 128).setTo(Scalar.all(1));
    Path masks = Files.createDirectories(photos.resolve("masks/day")).getParent();
    Path mask = Pictures.save(masks.resolve("day/b.jpg.png"), rightHalf);
    assertThat(Run.of("index", photos, "--recursive", "--mask", masks, "-o", model).notices())
        .contains("Not masked: " + photo);
    assertThat(Model.loadModel(model).imageCount()).isEqualTo(2);
    assertThat(columns(0)[0]).isLessThan(30);
    assertThat(columns(1)[0]).isBetween(63.0, 80.0);

    Run.json("index", photo, "--mask", mask, "--max-size=100", "--max-features=20", "-o", model);
    assertThat(columns(0)).hasSize(20);
    assertThat(columns(0)[0]).isGreaterThan(63);

    Path out = folder.resolve("out");
    Run.json("pairs", photos, "--mask", masks, "--max-features=20", "-o", out);
    assertThat(Files.readAllLines(out.resolve("features/day/b.jpg.txt")).stream().skip(1))
        .hasSize(20)
        .allMatch(line -> Double.parseDouble(line.substring(0, line.indexOf(' '))) > 63);

    Path small = Pictures.save(folder.resolve("small.png"), Mat.ones(9, 9, CvType.CV_8U));
    Run.of("match", photo, photo, "--mask", small).failsWith("size of no image");
    Run.of("match", photo, photo, "--mask", "gone.png").failsWith("gone.png does not exist");
  }

  private double[] columns(int image) {
    Keypoints points = Model.loadModel(model).image(image).orElseThrow().keypoints().orElseThrow();
    return IntStream.range(0, points.size()).mapToDouble(points::x).sorted().toArray();
  }

  @Test
  void tasksStayWithinTheBudget() throws InterruptedException {
    MemoryBudget budget = new MemoryBudget(100 << 20);
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Thread[] threads = new Thread[8];
    for (int i = 0; i < threads.length; i++) {
      long bytes = i == 0 ? 1L << 40 : 40 << 20;
      threads[i] =
          new Thread(
              () ->
                  budget.spend(
                      bytes,
                      () -> {
                        most.accumulateAndGet(running.incrementAndGet(), Math::max);
                        LockSupport.parkNanos(10_000_000);
                        return running.decrementAndGet();
                      }));
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join(60_000);
      assertThat(thread.isAlive()).isFalse();
    }
    assertThat(most.get()).isBetween(1, 2);
  }
}

package org.tiepoint.samples.opencv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import nu.pattern.OpenCV;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;

class SamplesTest {
  private record Result(String text, BufferedImage picture) {
    List<Integer> numbers(String pattern) {
      return Pattern.compile(pattern)
          .matcher(text)
          .results()
          .map(r -> Integer.valueOf(r.group(1)))
          .toList();
    }
  }

  private static Result run(ThrowingConsumer<String[]> sample, String picture) throws Throwable {
    Files.deleteIfExists(Path.of(picture));
    return new Result(printed(sample), ImageIO.read(new File(picture)));
  }

  private static String printed(ThrowingConsumer<String[]> sample, String... args)
      throws Throwable {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(text, true, UTF_8));
    try {
      sample.accept(args);
    } finally {
      System.setOut(console);
    }
    return text.toString(UTF_8);
  }

  @Test
  void copiesAreGroupedButSecondShotsAreNot(@TempDir Path folder) throws Throwable {
    OpenCV.loadLocally();
    for (String name : List.of("leuvenA.jpg", "leuvenB.jpg", "box.png")) {
      Files.copy(Pictures.TEST_IMAGES.resolve(name), folder.resolve(name));
    }
    Mat street = Pictures.read(folder.resolve("leuvenA.jpg"));
    Pictures.write(folder.resolve("crop.jpg").toString(), street.submat(100, 400, 200, 600));
    Pictures.write(folder.resolve("small.jpg").toString(), Pictures.shrunk(street, 300));
    assertThat(printed(GroupDuplicates::main, folder.toString()).lines())
        .containsExactly("[crop.jpg, leuvenA.jpg, small.jpg]", "Groups of copies: 1");
  }

  @Test
  void theBoxIsFound() throws Throwable {
    Result result = run(FindObject::main, "object.png");
    assertThat(result.numbers("(\\d+) inliers").get(0)).isGreaterThan(70);
    assertThat(result.numbers("x=(\\d+)").get(0)).isBetween(112, 124);
    assertThat(result.picture.getWidth()).isEqualTo(512);
  }

  @Test
  void anAbsentObjectIsNotFound() throws Throwable {
    String[] absent = {Pictures.TEST_IMAGES.resolve("rocket.jpg").toString()};
    assertThat(run(none -> FindObject.main(absent), "object.png").text).startsWith("0 found");
  }

  @Test
  void theDriveEndsNearItsTrueEnd() throws Throwable {
    Result result = run(FollowDrive::main, "drive.png");
    assertThat(result.numbers("(\\d+) cm").get(0)).isLessThan(20);
    assertThat(result.numbers("(\\d+) tracks").get(0)).isGreaterThan(500);
    assertThat(result.picture.getWidth()).isEqualTo(600);
  }

  @Test
  void thePanoramaSpansThePan() throws Throwable {
    // Views 600 wide and 340 apart, the outer two turned by 5 degrees.
    assertThat(run(Panorama::main, "panorama.png").picture.getWidth()).isBetween(1305, 1325);
  }

  @Test
  void theOtherViewOfTheStreetIsTheOnlyHitBesideTheQueryItself() throws Throwable {
    Result result = run(SearchFolder::main, "search.png");
    assertThat(result.text).containsPattern("in leuvenA.jpg\\R\\d+ inliers in leuvenB.jpg\\RWrote");
    assertThat(result.picture.getHeight()).isEqualTo(240);
  }

  @Test
  void mostFeaturesAreTrackedInEveryFrame() throws Throwable {
    Result result = run(TrackVideo::main, "tracks.png");
    assertThat(result.numbers("(\\d+) tracked by projection"))
        .hasSize(15)
        .allMatch(count -> count > 1000);
    assertThat(result.picture.getWidth()).isEqualTo(600);
  }

  @Test
  void afterAJumpTheMapIsSearchedAndProjectionResumes(@TempDir Path folder) throws Throwable {
    OpenCV.loadLocally();
    List<Mat> views = Pictures.pan(3, 150, 0);
    for (int i = 0; i < 3; i++) {
      Pictures.write(folder.resolve(i + ".png").toString(), views.get(i));
    }
    Result result = run(args -> TrackVideo.main(new String[] {folder.toString()}), "tracks.png");
    assertThat(result.text)
        .containsPattern("Frame 1: \\d{3,} tracked\\RFrame 2: \\d{3,} tracked by projection");
  }
}

package org.tiepoint.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.samples.SparkSample;

@NeedsSpark
@Tag("slow")
class SampleTest {
  @Test
  void findsTheTruePairs(@TempDir Path images, @TempDir Path output) throws IOException {
    for (String name : List.of("box.png", "box_in_scene.png", "leuvenA.jpg", "leuvenB.jpg")) {
      Files.copy(
          Path.of(System.getProperty("tiepoint.root"), "test-images", name), images.resolve(name));
    }
    Sessions.stop();
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      SparkSample.main(new String[] {images.toString(), output.toString()});
    } finally {
      System.setOut(console);
    }
    assertThat(printed.toString(UTF_8))
        .contains("leuvenA.jpg and leuvenB.jpg", "box.png and box_in_scene.png")
        .contains("Searching for leuvenA.jpg finds leuvenB.jpg");
  }
}

package org.tiepoint.samples.javacpp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class SurfAndBriefTest {
  @Test
  void bothDescriptorsMatchTheStreet() throws IOException {
    Path picture = Path.of("surf-and-brief.png");
    Files.deleteIfExists(picture);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(text, true, UTF_8));
    try {
      SurfAndBrief.main(new String[0]);
    } finally {
      System.setOut(console);
    }
    assertThat(text.toString(UTF_8)).contains("SURF: 60 matches", "BRIEF: 60 matches");
    assertThat(ImageIO.read(picture.toFile()).getHeight()).isEqualTo(2 * 563);
  }
}

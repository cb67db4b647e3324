package org.tiepoint.cli.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.cli.Main;
import org.tiepoint.cli.internal.images.Images;

class BenchCommandTest {
  private static final Path IMAGES = Path.of(System.getProperty("tiepoint.root"), "test-images");

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int bench(Object... args) {
    String[] words =
        Stream.concat(Stream.of("bench"), Stream.of(args))
            .map(Object::toString)
            .toArray(String[]::new);
    return Main.run(new PrintWriter(out), new PrintWriter(err), words);
  }

  @Test
  void reportsEachRaceAndDrawsThePlot(@TempDir Path folder) throws IOException {
    Path plot = folder.resolve("plot.png");
    int status =
        bench(
            IMAGES.resolve("box.png"),
            IMAGES.resolve("box_in_scene.png"),
            "--seconds=0",
            "--turns=1",
            "--json",
            "--out",
            plot);

    assertThat(status).as(err.toString()).isZero();
    JsonNode rows = new ObjectMapper().readTree(out.toString());
    assertThat(rows.findValuesAsText("work"))
        .contains("ratioMatch, SIFT 500 x 500", "ratioMatch, ORB 1,000 x 1,000")
        .doesNotHaveDuplicates();
    assertThat(rows)
        .allSatisfy(
            row -> assertThat(row.at("/ours/quality/recall").asDouble()).isGreaterThan(0.97));
    assertThat(Images.readColor(plot).cols()).isEqualTo(1000);
  }

  @Test
  void refusesOneImage() {
    assertThat(bench(IMAGES.resolve("box.png"))).isEqualTo(2);
    assertThat(err.toString()).contains("two images or none");
  }
}

package org.tiepoint.cli.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opencv.core.Mat;
import org.tiepoint.cli.Pictures;
import org.tiepoint.cli.ReleasedCommandsTest;
import org.tiepoint.cli.Run;
import org.tiepoint.cli.internal.images.Images;

class BenchCommandTest {
  @Test
  void reportsEachRaceAndDrawsThePlot(@TempDir Path folder) throws IOException {
    Path plot = folder.resolve("plot.png");
    JsonNode rows =
        Run.json(
            "bench",
            Pictures.save(folder.resolve("a.png"), Pictures.patch(90, 40, 90)),
            Pictures.save(folder.resolve("b.png"), Pictures.patch(100, 50, 90)),
            "--seconds=0",
            "--turns=1",
            "--out",
            plot);
    ReleasedCommandsTest.assertKeys("bench", rows);
    assertThat(rows.findValuesAsText("work"))
        .anyMatch(work -> work.startsWith("ratioMatch, SIFT"))
        .anyMatch(work -> work.startsWith("ratioMatch, ORB"))
        .doesNotHaveDuplicates();
    assertThat(rows)
        .allSatisfy(
            row -> assertThat(row.at("/ours/quality/recall").asDouble()).isGreaterThan(0.97));
    assertThat(Images.readColor(plot).cols()).isEqualTo(1000);
  }

  @Test
  void aRaceTakesTheTurnsThatItIsGiven() {
    Mat rows = Pictures.patch();
    AtomicInteger runs = new AtomicInteger();
    Job counted =
        () -> {
          runs.incrementAndGet();
          return List::of;
        };
    new Race(0, 3).run(new Pair("rows", rows, rows), List.of(counted));
    assertThat(runs).as("a warm-up and three turns").hasValue(4);
  }

  @Test
  void refusesOneImage() {
    Run run = Run.of("bench", Run.IMAGES.resolve("box.png"));
    run.failsWith("two images or none");
    assertThat(run.status()).isEqualTo(2);
  }
}

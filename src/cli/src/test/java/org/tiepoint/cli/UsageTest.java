package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  private static final Path BOX = Run.IMAGES.resolve("box.png");

  @ParameterizedTest
  @CsvSource({
    "match, --ratio=5",
    "match, --threads=0",
    "match, --max-size=0",
    "match, --max-features=-1",
    "match, --tolerance=0",
    "match, --model=essential",
    "match, --index=nonsense",
    "match, --index=hnsw(colour=1)",
    "find, --min-score=2",
    "find, --ratio=0",
    "query, --top=0",
    "tune, --precision=2",
    "tune, --index=exact",
    "bench, --turns=0",
    "bench, --seconds=-1"
  })
  void aWrongValueExitsWithTwo(String command, String option) {
    Run run = Run.of(command, BOX, BOX, option);
    assertThat(run.status()).as(run.err()).isEqualTo(2);
    assertThat(run.err()).doesNotContain("Unknown option", "Unmatched");
  }

  @Test
  void aMissingFileIsAFailure() {
    assertThat(Run.of("match", BOX, "missing.png").status()).isEqualTo(1);
  }

  @Test
  void onlyVerboseTellsOfTheKernels() {
    assertThat(Run.of("match", BOX, BOX).text()).doesNotContain("kernels");
    assertThat(Run.of("match", BOX, BOX, "--verbose").text()).contains("kernels");
  }
}

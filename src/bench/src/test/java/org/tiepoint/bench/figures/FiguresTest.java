package org.tiepoint.bench.figures;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FiguresTest {
  private static Page read(String file) throws IOException {
    return new Page(Files.readString(Path.of(System.getProperty("tiepoint.root")).resolve(file)));
  }

  @Test
  void theSummaryAndTheReadmeAgreeWithTheTables() throws IOException {
    Page page = read("docs/performance.md"), readme = read("README.md");
    Summary summary = new Summary(page);
    assertThat(page.table("summary")).isEqualTo(summary.table());
    assertThat(readme.table("headline")).isEqualTo(summary.headline());
    assertThat(readme.block("others")).isEqualToIgnoringNewLines(summary.others());
  }

  @Test
  void eachNumberIsTheMedianOfItsRuns() {
    List<MarkdownTable> runs =
        Stream.of("900 | 3.5", "1,200 | 1.5", "1,000 | 9.5")
            .map(
                values ->
                    "Noise\n| Work | ms | Times |\n|---|--:|--:|\n| a | " + values + " |\nMore")
            .map(text -> MarkdownTable.in(text, "ms"))
            .toList();
    assertThat(MarkdownTable.median(runs))
        .hasToString("| Work | ms | Times |\n|---|--:|--:|\n| a | 1,000 | 3.5 |\n");
  }
}

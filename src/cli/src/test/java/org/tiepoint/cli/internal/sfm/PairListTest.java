package org.tiepoint.cli.internal.sfm;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.match.ImagePair;

class PairListTest {
  private static final List<String> NAMES = List.of("a.jpg", "day 1/b, é.jpg", "c.jpg");

  @TempDir Path folder;

  private List<ImagePair> read(String text, List<String> names) throws IOException {
    return PairList.read(
        Files.writeString(folder.resolve("list.txt"), text), names, List.of("broken.jpg"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.jpg day 1/b, é.jpg\nc.jpg a.jpg",
        "\uFEFFa.jpg\tday 1\\b, é.jpg\r\n\r\n  c.jpg \u00a0 a.jpg  \r\n",
        "\"a.jpg\",\"day 1/b, é.jpg\",\n,,\nc.jpg;a.jpg\n",
        "a.jpg day 1/b, é.jpg 0.25\nc.jpg;a.jpg;1,5E-02",
        "# note\ra.jpg day 1/b, é.jpg\rc.jpg a.jpg\ra.jpg c.jpg\ra.jpg a.jpg\ra.jpg broken.jpg"
      })
  void readsTheSamePairsHoweverTheyWereSaved(String text) throws IOException {
    assertThat(read(text, NAMES)).containsExactly(new ImagePair(0, 1), new ImagePair(2, 0));
  }

  @Test
  void anAccentMayBeApartFromItsLetter() throws IOException {
    assertThat(read("e\u0301.jpg ü.jpg", List.of("é.jpg", "u\u0308.jpg")))
        .containsExactly(new ImagePair(0, 1));
  }

  @Test
  void namesTheLineAndTheCause() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("a.jpg c.jpg\na.jpg z.jpg", NAMES))
        .withMessageContaining("line 2: there is no image 'z.jpg'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("a.jpg c.jpg a.jpg", NAMES))
        .withMessageContaining("not the names of two images");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("# nothing\n", NAMES))
        .withMessageContaining("lists no pairs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("a".repeat(5000), NAMES))
        .withMessageContaining("limit of 4096");
  }

  @Test
  void anAmbiguousLineNeedsQuotes() throws IOException {
    List<String> names = List.of("a", "a b", "b c", "c");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("a b c", names))
        .withMessageContaining("quotes");
    assertThat(read("\"a b\" \"c\"", names)).containsExactly(new ImagePair(1, 3));
  }

  @Test
  void refusesUtf16() throws IOException {
    Path file = Files.writeString(folder.resolve("list.txt"), "a.jpg c.jpg", UTF_16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PairList.read(file, NAMES, List.of()))
        .withMessageContaining("save it as UTF-8");
  }
}

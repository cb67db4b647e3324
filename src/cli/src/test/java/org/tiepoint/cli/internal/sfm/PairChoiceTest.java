package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import picocli.CommandLine;

class PairChoiceTest {
  /** The sixth image shows what the first did. */
  private static Features features(int image) {
    byte[] values = new byte[20 * 128];
    new Random(image % 5).nextBytes(values);
    return Features.of(Descriptors.ofBytes(values, 128));
  }

  private static List<String> pairs(String options, String images, String... skipped) {
    PairChoice choice = CommandLine.populateCommand(new PairChoice(), options.split(" ", -1));
    List<String> names = List.of(images.split(" ", -1));
    if (skipped.length == 0) {
      choice.check(names);
    }
    return PairChoice.stream(
            choice.pairs(
                names, List.of(skipped), Map.of(), PairChoiceTest::features, Matcher.create()))
        .map(pair -> names.get(pair.query()) + " " + names.get(pair.train()))
        .toList();
  }

  @Test
  void likelyPairsCloseTheLoopOfASequence() {
    assertThat(pairs("--sequential 1 --likely 1", "a b c d e f"))
        .containsExactly("a b", "a f", "b c", "c d", "d e", "e f");
  }

  @Test
  void offsetsDoubleOnlyIfAsked() {
    assertThat(pairs("--sequential 3 --doubling", "a b c d e")).startsWith("a b", "a c", "a e");
    assertThat(pairs("--sequential 3", "a b c d e")).startsWith("a b", "a c", "a d");
  }

  @Test
  void aRigsFramesGoByNameOrElseByOrder() {
    assertThat(pairs("--sequential 1 --rig", "l/10.jpg l/8.jpg l/9.jpg r/10.png r/8.png"))
        .containsExactlyInAnyOrder(
            "l/8.jpg r/8.png",
            "l/8.jpg l/9.jpg",
            "l/9.jpg r/8.png",
            "l/10.jpg l/9.jpg",
            "l/9.jpg r/10.png",
            "l/10.jpg r/10.png");
    assertThat(pairs("--sequential 1 --rig", "l/a1 l/a2 l/a3 r/b3", "r/b1", "r/b2"))
        .containsExactlyInAnyOrder("l/a1 l/a2", "l/a2 l/a3", "l/a2 r/b3", "l/a3 r/b3");
  }

  @Test
  void whatCannotBeMeantIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pairs("--sequential 1 --rig", "l/a1 l/a2 r/b1"))
        .withMessageContaining("taken together");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pairs("--sequential 1 --rig", "a b"))
        .withMessageContaining("a subfolder for each camera");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pairs("--doubling", "a b"))
        .withMessageContaining("needs --sequential");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> pairs("--exhaustive --likely 1", "a b"))
        .withMessageContaining("choose one");
  }
}

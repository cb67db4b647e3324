package org.tiepoint.compat.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An adapter's two matchers repeat each other, so their sources are compared. */
class MatchersInStepTest {
  private static final String SHARED_PART = "// From here on, both matchers are the same.";
  private static final Pattern MEMBER = Pattern.compile("(?ms)^  [a-z][^;{]*\\{(}|$.*?^  })$");

  @ParameterizedTest
  @ValueSource(strings = {"opencv", "javacpp"})
  void theMatchersDifferOnlyInHowTheyAreCreated(String adapter) throws IOException {
    List<String> flann = sharedMethods(adapter, "TiepointMatcher");
    assertThat(flann)
        .hasSizeGreaterThan(40)
        .containsExactlyElementsOf(sharedMethods(adapter, "TiepointBFMatcher"))
        .allSatisfy(
            method ->
                assertThat(method.indexOf(';'))
                    .as("one statement in " + method)
                    .isEqualTo(method.lastIndexOf(';')));
  }

  private static List<String> sharedMethods(String adapter, String matcher) throws IOException {
    String folder = "native-compat/" + adapter + "/src/main/java/org/tiepoint/" + adapter;
    String source =
        Files.readString(Path.of(System.getProperty("tiepoint.root"), folder, matcher + ".java"));
    int split = source.indexOf(SHARED_PART);
    assertThat(members(source.substring(0, split), matcher))
        .isNotEmpty()
        .allMatch(member -> member.startsWith("publicstatic") || member.startsWith("privateSelf("));
    return members(source.substring(split), matcher);
  }

  private static List<String> members(String source, String matcher) {
    return MEMBER
        .matcher(source)
        .results()
        .map(member -> member.group().replace(matcher, "Self").replaceAll("\\s", ""))
        .toList();
  }
}

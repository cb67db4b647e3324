package org.tiepoint.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InternalsTest {
  private static final Pattern BEHIND_THE_DOOR =
      Pattern.compile("org\\.tiepoint\\.(?!compat\\.|cli\\.|spark\\.)\\w+\\.internal\\b");

  /** Read as source, since those modules are built after this one. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "native-compat/common",
        "native-compat/opencv",
        "native-compat/javacpp",
        "src/cli",
        "src/spark"
      })
  void otherModulesUseOnlyTheApiAndThisDoor(String module) throws IOException {
    List<Path> sources;
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("tiepoint.root"), module, "src/main/java"))) {
      sources = files.filter(Files::isRegularFile).toList();
    }
    assertThat(sources).isNotEmpty();
    for (Path source : sources) {
      assertThat(Files.readAllLines(source))
          .filteredOn(BEHIND_THE_DOOR.asPredicate())
          .as("%s must use core's API, or org.tiepoint.internal.Internals", source)
          .isEmpty();
    }
  }

  @Test
  void noInternalTypePassesThrough() {
    assertThat(List.of(Internals.class.getDeclaredMethods()))
        .filteredOn(method -> Modifier.isPublic(method.getModifiers()))
        .map(Method::toGenericString)
        .isNotEmpty()
        .noneMatch(BEHIND_THE_DOOR.asPredicate());
  }
}

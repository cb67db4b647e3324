package org.tiepoint.manual;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's Java. A page gets core's classes alone, unless it is listed here. */
class ManualTest {
  private static final Set<String> WITH_OPENCV =
      Set.of("README.md", "finding.md", "migrating.md", "search.md", "sfm-and-slam.md");

  @TestFactory
  Stream<DynamicTest> withOpenCv(@TempDir Path scratch) throws Exception {
    return Programs.of(
        Fragment.all().stream().filter(fragment -> WITH_OPENCV.contains(fragment.page())).toList(),
        GivenOpenCv.class,
        List.of(
            "org.opencv.calib3d",
            "org.opencv.core",
            "org.opencv.features2d",
            "org.opencv.imgproc",
            "org.tiepoint.find",
            "org.tiepoint.opencv"),
        scratch);
  }

  @TestFactory
  Stream<DynamicTest> withCoreAlone(@TempDir Path scratch) throws Exception {
    return Programs.of(
        Fragment.all().stream()
            .filter(fragment -> !WITH_OPENCV.contains(fragment.page()))
            .filter(fragment -> !fragment.page().equals(Fragment.SPARK_PAGE))
            .toList(),
        GivenCore.class,
        List.of(),
        scratch);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```\nmatcher.train();\n```",
        "```Java\nmatcher.train(); // now\n```",
        "    matcher.train();",
        "- A list:\n  ```java\n  int k = 2;\n  ```",
        "```java\nint unclosed;"
      })
  void javaThatWouldBeMissedIsRefused(String page) {
    assertThatThrownBy(() -> Fragment.in("page.md", page.lines().toList()))
        .hasMessageStartingWith("page.md:");
  }
}

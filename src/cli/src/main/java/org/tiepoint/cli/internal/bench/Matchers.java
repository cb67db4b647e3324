package org.tiepoint.cli.internal.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.opencv.core.Core;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.DescriptorMatcher;
import org.opencv.features2d.FlannBasedMatcher;
import org.tiepoint.opencv.TiepointMatcher;

/** The contenders, each held to one thread. */
public final class Matchers {
  private Matchers() {}

  public static TiepointMatcher tiepoint(String spec) {
    TiepointMatcher matcher = TiepointMatcher.withIndex(spec);
    matcher.setThreads(1);
    return matcher;
  }

  public static DescriptorMatcher bruteForce(Pair pair) {
    Core.setNumThreads(1);
    return BFMatcher.create(pair.norm());
  }

  /** OpenCV's default for floats. For bits, the LSH that its tutorials advise. */
  public static DescriptorMatcher flann(Pair pair) {
    Core.setNumThreads(1);
    return pair.isBinary() ? flann(pair, 6) : FlannBasedMatcher.create();
  }

  /**
   * FLANN at another effort.
   *
   * @param effort the checks of four k-d trees, or for bits the tables of LSH
   */
  public static DescriptorMatcher flann(Pair pair, int effort) {
    String settings =
        pair.isBinary()
            ? """
            indexParams:
              - { name: algorithm, type: 9, value: 6 }
              - { name: table_number, type: 4, value: %d }
              - { name: key_size, type: 4, value: 12 }
              - { name: multi_probe_level, type: 4, value: 1 }
            searchParams: []
            """
            : """
            indexParams: []
            searchParams:
              - { name: checks, type: 4, value: %d }
            """;
    Core.setNumThreads(1);
    DescriptorMatcher matcher = FlannBasedMatcher.create();
    try {
      // OpenCV's Java binding takes parameters only from a file.
      Path file = Files.createTempFile("flann", ".yml");
      Files.writeString(file, "%YAML:1.0\n" + String.format(Locale.ROOT, settings, effort));
      matcher.read(file.toString());
      Files.delete(file);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write FLANN's settings: " + e.getMessage(), e);
    }
    return matcher;
  }
}

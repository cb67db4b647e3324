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
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.opencv.TiepointMatcher;

/** The contenders, all held to the same number of threads. */
public final class Matchers {
  /** Global, as OpenCV's own setting is. */
  private static int threads = 1;

  private Matchers() {}

  static void setThreads(int count) {
    threads = count;
  }

  public static TiepointMatcher tiepoint(String spec) {
    TiepointMatcher matcher = TiepointMatcher.withIndex(spec);
    matcher.setThreads(threads);
    return matcher;
  }

  public static DescriptorMatcher bruteForce(Pair pair) {
    Core.setNumThreads(threads);
    return BFMatcher.create(pair.norm());
  }

  /** OpenCV's default for floats. For bits, the LSH that its tutorials advise. */
  public static DescriptorMatcher flann(Pair pair) {
    Core.setNumThreads(threads);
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
    Core.setNumThreads(threads);
    DescriptorMatcher matcher = FlannBasedMatcher.create();
    try {
      // OpenCV's Java binding takes parameters only from a file.
      Shutdown.guard(
          () -> {
            Path file = Files.createTempFile("flann", ".yml");
            try {
              Files.writeString(file, "%YAML:1.0\n" + String.format(Locale.ROOT, settings, effort));
              matcher.read(file.toString());
            } finally {
              Files.delete(file);
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write FLANN's settings: " + e.getMessage(), e);
    }
    return matcher;
  }
}

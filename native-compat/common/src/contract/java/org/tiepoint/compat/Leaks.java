package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Many matchers and many calls, in a JVM of their own with a small heap, which must then exit. */
public final class Leaks {
  private static final Path STATUS = Path.of("/proc/self/status");

  private Leaks() {}

  public static void assertNoneIn(Class<?> main, Path folder)
      throws IOException, InterruptedException {
    assumeTrue(
        Files.exists(STATUS), "the size of a process is read from /proc, which only Linux has");
    Path log = folder.resolve("leaks.log");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "--add-modules=jdk.incubator.vector",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor(3, TimeUnit.MINUTES)).as("the program exits by itself").isTrue();
      assertThat(child.exitValue()).as(Files.readString(log)).isZero();
    } finally {
      child.destroyForcibly();
    }
  }

  /** The child's work. {@code call} matches two matrices into an output that it reuses. */
  public static <M, D> void exercise(Adapter<M, D> adapter, BiConsumer<D, M> call)
      throws IOException {
    M megabyte = adapter.binding().floatMatrix(2048, 128, SuiteBase.values(2048 * 128, 1));
    M small = adapter.binding().floatMatrix(16, 16, SuiteBase.values(16 * 16, 2));
    D matcher = adapter.withIndex("default");
    call.accept(matcher, megabyte);
    long kilobytes = status("VmRSS:");
    int threads = Thread.activeCount();
    for (int i = 0; i < 300; i++) {
      adapter.add(adapter.withIndex("default"), List.of(megabyte));
    }
    for (int i = 0; i < 40_000; i++) {
      call.accept(matcher, small);
    }
    assertThat(status("VmRSS:") - kilobytes).as("growth in kB").isLessThan(80_000);
    assertThat(Thread.activeCount())
        .isLessThanOrEqualTo(threads + Runtime.getRuntime().availableProcessors());
  }

  private static long status(String key) throws IOException {
    return Files.readAllLines(STATUS).stream()
        .filter(line -> line.startsWith(key))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}

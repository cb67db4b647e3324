package org.tiepoint.bench.figures;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the checkout's programs, each in a JVM of its own, and returns what they print. */
record Runner(Path root, Map<String, String> environment) {
  /** Runs them on this JDK, and with no flag. */
  static Runner at(Path root) {
    return new Runner(root, Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", ""));
  }

  Runner with(String variable, Object value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value.toString());
    return new Runner(root, changed);
  }

  String benchmark(Object... words) {
    return script("src/bench/run", words);
  }

  String script(String path, Object... words) {
    List<String> command =
        Stream.concat(Stream.of(root.resolve(path)), Stream.of(words))
            .map(String::valueOf)
            .toList();
    System.err.println(String.join(" ", command));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(environment);
    try {
      Process process = builder.start();
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      System.err.print(printed);
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException("this failed: " + command);
      }
      return printed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

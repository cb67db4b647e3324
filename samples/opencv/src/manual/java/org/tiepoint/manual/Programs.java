package org.tiepoint.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/** Turns fragments into tests, which fail if one does not compile, throws or finds no match. */
public final class Programs {
  private static final List<String> CORE =
      List.of(
          "java.nio.file",
          "java.util",
          "org.tiepoint.data",
          "org.tiepoint.index",
          "org.tiepoint.match",
          "org.tiepoint.model",
          "org.tiepoint.tune",
          "org.tiepoint.verify");

  private static final Pattern MATCHES =
      Pattern.compile("^(?:MatOfDMatch|List<Match>) (\\w+) =", Pattern.MULTILINE);

  private Programs() {}

  /**
   * Compiles each fragment as a method of its own subclass of {@code given}.
   *
   * @param given has the variables and methods that the fragments use but do not declare
   * @param packages to import beside core's
   */
  public static Stream<DynamicTest> of(
      List<Fragment> fragments, Class<?> given, List<String> packages, Path scratch)
      throws IOException, IllegalAccessException {
    assertThat(fragments).isNotEmpty();
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", scratch.toString()));
    for (Fragment fragment : fragments) {
      Path file = scratch.resolve(name(fragment) + ".java");
      arguments.add(Files.writeString(file, source(fragment, given, packages)).toString());
    }
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors);
    if (ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new))
        != 0) {
      throw new AssertionError(errors);
    }
    // In the tests' own class loader, where Spark's tasks can find them too.
    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(given, MethodHandles.lookup());
    try (Stream<Path> files =
        Files.list(scratch.resolve(given.getPackageName().replace('.', '/')))) {
      for (Path file : files.toList()) {
        lookup.defineClass(Files.readAllBytes(file));
      }
    }
    return fragments.stream()
        .map(fragment -> DynamicTest.dynamicTest(fragment.toString(), () -> run(fragment, given)));
  }

  private static void run(Fragment fragment, Class<?> given) throws ReflectiveOperationException {
    Class<?> program = Class.forName(given.getPackageName() + "." + name(fragment));
    // Surefire reports a dynamic test by its number alone.
    assertDoesNotThrow((Executable) program.getConstructor().newInstance(), fragment.toString());
  }

  /** The code keeps the line numbers of its page, so that errors point there. */
  private static String source(Fragment fragment, Class<?> given, List<String> packages) {
    String imports =
        Stream.concat(CORE.stream(), packages.stream())
            .map("import %s.*;"::formatted)
            .collect(joining());
    String checks =
        MATCHES
            .matcher(fragment.code())
            .results()
            .map(matches -> "requireSome(" + matches.group(1) + ");")
            .collect(joining());
    return "package %s; %s public class %s extends %s implements %s { public void execute() throws Exception {%s%s%n%s}}"
        .formatted(
            given.getPackageName(),
            imports,
            name(fragment),
            given.getSimpleName(),
            Executable.class.getName(),
            "\n".repeat(fragment.line()),
            fragment.code(),
            checks);
  }

  private static String name(Fragment fragment) {
    return fragment.toString().replaceAll("\\W", "_");
  }
}

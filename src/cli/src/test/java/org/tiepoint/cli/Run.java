package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command, as a user sees it. */
public record Run(int status, String out, String err) {
  public static final Path ROOT = Path.of(System.getProperty("tiepoint.root"));
  public static final Path IMAGES = ROOT.resolve("test-images");

  /** Files that other programs wrote; its README says how. */
  public static final Path FIXTURES = ROOT.resolve("src/cli/src/test/fixtures");

  private static final ObjectMapper JSON = new ObjectMapper();

  public static Run of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  /** The result of a run that must succeed, with --json added. */
  public static JsonNode json(Object... arguments) throws IOException {
    return of(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray()).json();
  }

  /** The standard error of a run that must fail. */
  public static String failure(Object... arguments) {
    Run run = of(arguments);
    run.failsWith("");
    return run.err;
  }

  public String text() {
    assertThat(status).as(err).isZero();
    return out;
  }

  public JsonNode json() throws IOException {
    return JSON.readTree(text());
  }

  /** The standard error of a run that must succeed. */
  public String notices() {
    assertThat(status).as(err).isZero();
    return err;
  }

  /** The failure is the last line, after any notices. */
  public void failsWith(String... parts) {
    assertThat(status).isNotZero();
    assertThat(out).isEmpty();
    List<String> lines = err.lines().toList();
    assertThat(lines.get(lines.size() - 1)).startsWith("tiepoint: ").contains(parts);
  }
}

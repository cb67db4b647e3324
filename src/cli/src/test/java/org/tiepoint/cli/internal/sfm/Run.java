package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.tiepoint.cli.Main;

/** One run of the command, as a user sees it. */
record Run(int status, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("tiepoint.root"));

  static Run of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  static JsonNode json(Object... arguments) throws IOException {
    Run run = of(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray());
    assertThat(run.status).as(run.err).isZero();
    return new ObjectMapper().readTree(run.out);
  }

  static String failure(Object... arguments) {
    Run run = of(arguments);
    assertThat(run.status).isNotZero();
    assertThat(run.out).isEmpty();
    return run.err;
  }
}

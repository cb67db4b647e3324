package org.tiepoint.bench.million;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Another library's index, in a process of its own; the programs are in src/bench/peers.
 *
 * <p>A peer's first arguments are the base file, the query file and the number of rows. It prints
 * the seconds that it took to build. For each line of effort that it then reads, it prints a line
 * of the seconds that the search took and the row found for each query. So all contenders are swept
 * and judged by the same code.
 */
final class Peer implements Contender, AutoCloseable {
  private static final Path SOURCES =
      Path.of(System.getProperty("tiepoint.root", "."), "src", "bench", "peers");

  private final Process process;
  private final PrintWriter requests;
  private final double buildSeconds;
  private String settings = "";

  private Peer(List<String> program, Dataset data, String... args) throws IOException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(data.baseFile.toString(), data.queryFile.toString(), "" + data.rows));
    command.addAll(List.of(args));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // These would hold Faiss's BLAS to an older instruction set than the machine has.
    builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
    process = builder.start();
    requests = new PrintWriter(process.outputWriter(UTF_8), true);
    buildSeconds = Double.parseDouble(reply());
  }

  static Peer faiss(String python, Dataset data, String factory) throws IOException {
    return new Peer(List.of(python, SOURCES.resolve("faiss_peer.py").toString()), data, factory);
  }

  /** Compiles the C++ peer beside the data, unless that has been done, and starts it. */
  static Peer compiled(String name, Dataset data, String... args) throws IOException {
    Path program = data.baseFile.toAbsolutePath().resolveSibling(name + "-peer");
    Process make =
        new ProcessBuilder(
                "make", "-sC", SOURCES.toString(), "OUT=" + program.getParent(), program.toString())
            .inheritIO()
            .start();
    if (make.onExit().join().exitValue() != 0) {
      throw new IOException("cannot compile " + name + "; see " + SOURCES.resolve("Makefile"));
    }
    return new Peer(List.of(program.toString()), data, args);
  }

  /** Words to send after each effort. */
  void set(String words) {
    settings = words;
  }

  private String reply() {
    try {
      String line = process.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new IOException("the peer ended with status " + process.onExit().join().exitValue());
      }
      return line;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public double buildSeconds() {
    return buildSeconds;
  }

  @Override
  public long indexBytes() {
    return 0;
  }

  @Override
  public Answer search(double effort) {
    requests.println(Math.round(effort) + " " + settings);
    String[] words = reply().split(" ", -1);
    return new Answer(
        Arrays.stream(words).skip(1).mapToInt(Integer::parseInt).toArray(),
        Double.parseDouble(words[0]));
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().join();
  }
}

package org.tiepoint.cli.internal.console;

import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Option;

/** The option that limits all of a command's work: detection, building and matching. */
public final class Threads {
  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  @Nullable Integer wanted;

  public int count() {
    return checked(wanted == null ? Runtime.getRuntime().availableProcessors() : wanted);
  }

  /** So many threads, or fewer where the system property says so. */
  public static int checked(int threads) {
    if (threads < 1) {
      throw new WrongUsage("--threads must be at least 1, but is " + threads);
    }
    return Math.max(1, Math.min(threads, Integer.getInteger("tiepoint.threads", 1024)));
  }

  /** Returns the same matcher. */
  public Matcher limit(Matcher matcher) {
    matcher.setThreads(count());
    return matcher;
  }
}

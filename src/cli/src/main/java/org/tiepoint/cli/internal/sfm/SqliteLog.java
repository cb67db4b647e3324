package org.tiepoint.cli.internal.sfm;

import static java.util.Objects.requireNonNullElse;

import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Failures;

/** The driver logs why its native library does not load, as a stack trace, and throws less. */
final class SqliteLog {
  private static final Logger LOADER = Logger.getLogger("org.sqlite.SQLiteJDBCLoader");
  private static volatile @Nullable String first;

  private SqliteLog() {}

  /** Keeps the cause instead of printing it. */
  static void capture() {
    LOADER.setFilter(
        entry -> {
          if (first == null && entry.getThrown() != null) {
            first = Failures.rootCause(entry.getThrown());
          }
          return false;
        });
  }

  static String whyNotLoaded(Throwable thrown) {
    return "SQLite's library cannot be unpacked and loaded in "
        + System.getProperty("java.io.tmpdir")
        + ": "
        + requireNonNullElse(first, Failures.rootCause(thrown))
        + "; JAVA_OPTS=-Djava.io.tmpdir=FOLDER chooses another place";
  }
}

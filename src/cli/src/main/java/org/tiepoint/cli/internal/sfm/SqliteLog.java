package org.tiepoint.cli.internal.sfm;

import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Failures;

/** The driver logs why its native library does not load, as a stack trace, and throws less. */
final class SqliteLog {
  private static final Logger LOADER = Logger.getLogger("org.sqlite.SQLiteJDBCLoader");
  private static volatile @Nullable Throwable first;

  private SqliteLog() {}

  /** Keeps the cause instead of printing it. */
  static void capture() {
    LOADER.setFilter(
        entry -> {
          first = first == null ? entry.getThrown() : first;
          return false;
        });
  }

  static String whyNotLoaded(Throwable thrown) {
    Throwable logged = first;
    return "SQLite's library cannot be unpacked and loaded in "
        + System.getProperty("java.io.tmpdir")
        + ": "
        + Failures.rootCause(logged == null ? thrown : logged)
        + "; JAVA_OPTS=-Djava.io.tmpdir=FOLDER chooses another place";
  }
}

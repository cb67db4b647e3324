package org.tiepoint.cli.internal.sfm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.core.DB;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;

/** Reads the descriptors of a COLMAP database and writes its matches. */
final class ColmapDatabase implements AutoCloseable {
  private static final int LOCK_WAIT_MILLIS = 2000;

  private interface Work {
    void run() throws SQLException;
  }

  final Catalogue catalogue;
  private Path file;
  private Connection connection;

  private ColmapDatabase(Path file, boolean inPlace) {
    this.file = file;
    connection = connect(file, !inPlace && isFrozen(file));
    catalogue = new Catalogue(file);
  }

  /**
   * Checks the whole database without changing it.
   *
   * @param inPlace false if the matches will go to {@linkplain #continueIn a copy}
   */
  static ColmapDatabase open(Path file, boolean inPlace) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a file" : " does not exist"));
    } else if (inPlace) {
      checkWritable(file);
    }
    ColmapDatabase database = new ColmapDatabase(file, inPlace);
    try {
      database.inTransaction(inPlace, () -> database.catalogue.read(database.connection));
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
    return database;
  }

  /**
   * COLMAP leaves a database in WAL mode, in which even a reader makes files beside it. Where none
   * can be made and no log is there, nothing is writing, and SQLite may be told so.
   */
  private static boolean isFrozen(Path file) {
    try {
      Path real = file.toRealPath();
      return !Files.isWritable(requireNonNull(real.getParent()))
          && real.resolveSibling(real.getFileName() + "-wal").toFile().length() == 0;
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  /** Loads the driver unless that has been done. If it fails, the next call says why again. */
  static SQLiteConfig configureDriver() {
    SqliteLog.capture();
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout(LOCK_WAIT_MILLIS);
    try {
      // The driver unpacks its library before it arranges to delete it.
      Shutdown.guard(SQLiteJDBCLoader::initialize);
    } catch (Exception e) {
      throw new IllegalStateException(SqliteLog.whyNotLoaded(e), e);
    }
    return config;
  }

  private static Connection connect(Path file, boolean frozen) {
    SQLiteConfig config = configureDriver();
    try {
      // As a URI, so that a '?' in the name is not taken for the start of options.
      return config.createConnection(
          "jdbc:sqlite:" + file.toUri() + (frozen ? "?immutable=1" : ""));
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  /** Copies the database, in one transaction, and works on the copy from here on. */
  void continueIn(Path copy) {
    try {
      DB source = connection.unwrap(SQLiteConnection.class).getDatabase();
      Shutdown.guard(
          () -> {
            int code = source.backup("main", copy.toUri().toString(), null);
            if (code != SQLiteErrorCode.SQLITE_OK.code) {
              throw DB.newSQLException(code, "cannot copy the database there");
            }
          });
    } catch (SQLException e) {
      throw failure(copy, e);
    }
    close();
    file = copy;
    connection = connect(copy, false);
  }

  private static void checkWritable(Path file) {
    try {
      Internals.checkReplaceable(file);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file + " is read-only; matches are written into it, so name a copy with --out", e);
    }
  }

  /** An image's descriptors as they are stored. */
  byte[] descriptors(int image) {
    return data("descriptors", image);
  }

  /** Likewise its keypoints. */
  byte[] keypoints(int image) {
    return data("keypoints", image);
  }

  private byte[] data(String table, int image) {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT data FROM " + table + " WHERE image_id = ? AND rows > 0")) {
      query.setLong(1, catalogue.ids.get(image));
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? requireNonNullElse(row.getBytes(1), new byte[0]) : new byte[0];
      }
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  boolean isMatched(ImagePair pair) {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT 1 FROM matches WHERE pair_id = ?")) {
      query.setLong(1, pairId(pair));
      try (ResultSet row = query.executeQuery()) {
        return row.next();
      }
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  /**
   * Forgets some pairs and stores others, all or nothing. A pair without matches gets an empty row,
   * which marks it as done. COLMAP verifies the pairs that have matches and no geometry, so an
   * earlier geometry goes with the matches that it came from.
   */
  void replace(Iterable<ImagePair> forgotten, Map<ImagePair, List<Match>> results) {
    inTransaction(
        true,
        () -> {
          delete("matches", forgotten);
          for (String table : catalogue.verifiedTables) {
            delete(table, forgotten);
            delete(table, results.keySet());
          }
          try (PreparedStatement insert =
              connection.prepareStatement(
                  "INSERT OR REPLACE INTO matches(pair_id, rows, cols, data) VALUES (?, ?, 2,"
                      + " ?)")) {
            for (Map.Entry<ImagePair, List<Match>> result : results.entrySet()) {
              insert.setLong(1, pairId(result.getKey()));
              insert.setInt(2, result.getValue().size());
              insert.setBytes(3, blob(result.getKey(), result.getValue()));
              insert.executeUpdate();
            }
          }
        });
  }

  private void delete(String table, Iterable<ImagePair> pairs) throws SQLException {
    try (PreparedStatement delete =
        connection.prepareStatement("DELETE FROM " + table + " WHERE pair_id = ?")) {
      for (ImagePair pair : pairs) {
        delete.setLong(1, pairId(pair));
        delete.executeUpdate();
      }
    }
  }

  private long pairId(ImagePair pair) {
    long query = catalogue.ids.get(pair.query());
    long train = catalogue.ids.get(pair.train());
    return Catalogue.IMAGE_ID_LIMIT * Math.min(query, train) + Math.max(query, train);
  }

  /** Two 32-bit rows a match; that of the image with the lower id comes first. */
  private byte[] blob(ImagePair pair, List<Match> matches) {
    boolean queryFirst = catalogue.ids.get(pair.query()) < catalogue.ids.get(pair.train());
    ByteBuffer blob =
        ByteBuffer.allocate(2 * Integer.BYTES * matches.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (Match match : matches) {
      blob.putInt(queryFirst ? match.query() : match.row());
      blob.putInt(queryFirst ? match.row() : match.query());
    }
    return blob.array();
  }

  /** Work that writes takes the lock first. Closing the database rolls back work that failed. */
  private void inTransaction(boolean writes, Work work) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(writes ? "BEGIN IMMEDIATE" : "BEGIN");
      work.run();
      statement.execute("COMMIT");
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  private static IllegalArgumentException failure(Path file, SQLException cause) {
    String reason =
        switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xff)) {
          case SQLITE_BUSY, SQLITE_LOCKED ->
              " is locked by another program; let that finish, then run this again";
          case SQLITE_READONLY -> " is read-only, or its folder is; work on a writable copy";
          case SQLITE_FULL -> " cannot grow: its disk is full";
          case SQLITE_IOERR -> ": reading or writing failed, as on a disk that is full or faulty";
          case SQLITE_NOTADB -> " is not a COLMAP database: it is not an SQLite file";
          case SQLITE_CORRUPT -> " is damaged or cut short";
          default -> ": " + cause.getMessage();
        };
    return new IllegalArgumentException(file + reason, cause);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }
}

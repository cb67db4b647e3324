package org.tiepoint.cli.internal.sfm;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;

/**
 * Reads the descriptors of a COLMAP database and writes its matches. Images are numbered from 0 in
 * the order of their names. Columns are addressed by name, as COLMAP's versions add and drop
 * others.
 */
final class ColmapDatabase implements AutoCloseable {
  private static final int MAX_FEATURES = 1_000_000;
  private static final int LOCK_WAIT_MILLIS = 2000;

  /** Image ids lie below this, and a pair's id is the lower id times this, plus the higher. */
  private static final long IMAGE_ID_LIMIT = Integer.MAX_VALUE;

  /** Where new and old versions of COLMAP keep the matches that they verified. */
  private static final List<String> VERIFIED_TABLES =
      List.of("two_view_geometries", "inlier_matches");

  private interface Work {
    void run() throws SQLException;
  }

  private final Path file;
  private final Connection connection;
  private final List<Long> ids = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> withoutFeatures = new ArrayList<>();
  private final List<String> verifiedTables = new ArrayList<>();

  private ColmapDatabase(Path file, Connection connection) {
    this.file = file;
    this.connection = connection;
  }

  /** Checks the whole database without changing it. */
  static ColmapDatabase open(Path file) {
    checkWritable(file);
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout(LOCK_WAIT_MILLIS);
    ColmapDatabase database;
    try {
      // As a URI, so that a '?' in the name is not taken for the start of options.
      database = new ColmapDatabase(file, config.createConnection("jdbc:sqlite:" + file.toUri()));
    } catch (SQLException e) {
      throw failure(file, e);
    }
    try {
      database.inTransaction(database::readCatalogue);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
    return database;
  }

  private static void checkWritable(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          file + (Files.exists(file) ? " is not a file" : " does not exist"));
    }
    // The superuser can write any file, so the owner's own mark is looked at too.
    PosixFileAttributeView mode = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      if (!Files.isWritable(file)
          || (mode != null
              && !mode.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE))) {
        throw new IllegalArgumentException(
            file + " is read-only; matches are written into it, so work on a writable copy");
      }
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  private void readCatalogue() throws SQLException {
    require("images", "image_id", "name");
    require("keypoints", "image_id", "rows");
    require("descriptors", "image_id", "rows", "cols", "data");
    require("matches", "pair_id", "rows", "cols", "data");
    for (String table : VERIFIED_TABLES) {
      if (columns(table).contains("pair_id")) {
        verifiedTables.add(table);
      }
    }
    String type = columns("descriptors").contains("type") ? "d.type" : "0";
    try (Statement statement = connection.createStatement();
        ResultSet image =
            statement.executeQuery(
                """
                SELECT i.image_id AS id, i.name, d.rows, d.cols, length(d.data) AS bytes,
                  k.rows AS keypoints, %s AS type
                FROM images i LEFT JOIN descriptors d ON d.image_id = i.image_id
                  LEFT JOIN keypoints k ON k.image_id = i.image_id
                ORDER BY i.name\
                """
                    .formatted(type))) {
      while (image.next()) {
        String name = String.valueOf(image.getString("name"));
        if (image.getObject("rows") == null) {
          withoutFeatures.add(name);
        } else {
          checkImage(name, image);
          ids.add(image.getLong("id"));
          names.add(name);
        }
      }
    }
  }

  private void checkImage(String name, ResultSet image) throws SQLException {
    String subject = file + ": image " + name + " has ";
    long id = image.getLong("id");
    long rows = image.getLong("rows");
    if (id < 0 || id >= IMAGE_ID_LIMIT) {
      throw new IllegalArgumentException(subject + "the id " + id + ", outside COLMAP's range");
    } else if (rows < 0 || rows > MAX_FEATURES) {
      throw new IllegalArgumentException(
          subject + rows + " descriptors; the limit is " + MAX_FEATURES);
    } else if (rows > 0
        // Type 0 is SIFT and -1 is undefined.
        && (image.getLong("type") > 0
            || image.getLong("cols") != ColmapRules.WIDTH
            || image.getLong("bytes") != rows * ColmapRules.WIDTH)) {
      throw new IllegalArgumentException(
          subject
              + "descriptors that are not SIFT of 128 bytes: %d x %d of type %d in %d bytes"
                  .formatted(
                      rows, image.getLong("cols"), image.getLong("type"), image.getLong("bytes")));
    } else if (image.getLong("keypoints") != rows) {
      throw new IllegalArgumentException(
          subject + image.getLong("keypoints") + " keypoints for " + rows + " descriptors");
    }
  }

  private void require(String table, String... needed) throws SQLException {
    if (!columns(table).containsAll(List.of(needed))) {
      throw new IllegalArgumentException(
          "%s is not a COLMAP database: it has no table %s with the columns %s"
              .formatted(file, table, String.join(", ", needed)));
    }
  }

  private Set<String> columns(String table) throws SQLException {
    Set<String> columns = new HashSet<>();
    try (PreparedStatement query =
        connection.prepareStatement("SELECT name FROM pragma_table_info(?)")) {
      query.setString(1, table);
      try (ResultSet column = query.executeQuery()) {
        while (column.next()) {
          columns.add(column.getString(1));
        }
      }
    }
    return columns;
  }

  /** The images that have descriptors. */
  List<String> names() {
    return names;
  }

  /** The images that feature extraction has not reached. */
  List<String> withoutFeatures() {
    return withoutFeatures;
  }

  Features features(int image) {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT data FROM descriptors WHERE image_id = ? AND rows > 0")) {
      query.setLong(1, ids.get(image));
      try (ResultSet row = query.executeQuery()) {
        byte[] values = row.next() ? row.getBytes(1) : new byte[0];
        return Features.of(Descriptors.ofBytes(values, ColmapRules.WIDTH));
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
        () -> {
          delete("matches", forgotten);
          for (String table : verifiedTables) {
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
    long query = ids.get(pair.query());
    long train = ids.get(pair.train());
    return IMAGE_ID_LIMIT * Math.min(query, train) + Math.max(query, train);
  }

  /** Two 32-bit rows a match; that of the image with the lower id comes first. */
  private byte[] blob(ImagePair pair, List<Match> matches) {
    boolean queryFirst = ids.get(pair.query()) < ids.get(pair.train());
    ByteBuffer blob =
        ByteBuffer.allocate(2 * Integer.BYTES * matches.size()).order(ByteOrder.LITTLE_ENDIAN);
    for (Match match : matches) {
      blob.putInt(queryFirst ? match.query() : match.row());
      blob.putInt(queryFirst ? match.row() : match.query());
    }
    return blob.array();
  }

  /** Takes the write lock first. Closing the database rolls back work that failed. */
  private void inTransaction(Work work) {
    try (Statement statement = connection.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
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

package org.tiepoint.cli.internal.sfm;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a COLMAP database holds, checked whole before anything is changed. Images are numbered from
 * 0 in the order of their names. Columns are addressed by name, as COLMAP's versions add and drop
 * others.
 */
final class Catalogue {
  /** Image ids lie below this, and a pair's id is the lower id times this, plus the higher. */
  static final long IMAGE_ID_LIMIT = Integer.MAX_VALUE;

  private static final int MAX_FEATURES = 1_000_000;

  /** Where new and old versions of COLMAP keep the matches that they verified. */
  private static final List<String> VERIFIED_TABLES =
      List.of("two_view_geometries", "inlier_matches");

  /** Of the images that have descriptors, as are the names. */
  final List<Long> ids = new ArrayList<>();

  final List<String> names = new ArrayList<>();

  /** By the number of an image, the frame of a rig that it belongs to, if the database says so. */
  final Map<Integer, Long> frames = new HashMap<>();

  /** The images that feature extraction has not reached, and those with keypoints alone. */
  final List<String> withoutFeatures = new ArrayList<>();

  /** Those of the names in which the detector found nothing. */
  final List<String> empty = new ArrayList<>();

  final Set<String> withKeypointsAlone = new HashSet<>();
  final List<String> verifiedTables = new ArrayList<>();
  FeatureType type = FeatureType.SIFT;
  int bytesPerRow = ColmapRules.WIDTH;

  private final Path file;
  private boolean typeKnown;

  Catalogue(Path file) {
    this.file = file;
  }

  void read(Connection connection) throws SQLException {
    require(connection, "images", "image_id", "name");
    require(connection, "keypoints", "image_id", "rows");
    require(connection, "descriptors", "image_id", "rows", "cols", "data");
    require(connection, "matches", "pair_id", "rows", "cols", "data");
    for (String table : VERIFIED_TABLES) {
      if (columns(connection, table).contains("pair_id")) {
        verifiedTables.add(table);
      }
    }
    String typeColumn = columns(connection, "descriptors").contains("type") ? "d.type" : "0";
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
                    .formatted(typeColumn))) {
      while (image.next()) {
        add(String.valueOf(image.getString("name")), image);
      }
    }
    if (columns(connection, "frame_data")
        .containsAll(List.of("frame_id", "data_id", "sensor_type"))) {
      readFrames(connection);
    }
  }

  /** Sensors of type 0 are cameras, whose data are images. */
  private void readFrames(Connection connection) throws SQLException {
    Map<Long, Integer> numbers = new HashMap<>();
    ids.forEach(id -> numbers.put(id, numbers.size()));
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT frame_id, data_id FROM frame_data WHERE sensor_type = 0")) {
      while (row.next()) {
        Integer image = numbers.get(row.getLong("data_id"));
        if (image != null) {
          frames.put(image, row.getLong("frame_id"));
        }
      }
    }
  }

  private void add(String name, ResultSet image) throws SQLException {
    if (image.getLong("rows") == 0 && image.getLong("keypoints") > 0) {
      withoutFeatures.add(name);
      withKeypointsAlone.add(name);
    } else if (image.getObject("rows") == null) {
      withoutFeatures.add(name);
    } else {
      checkImage(file + ": image " + name + " has ", image);
      ids.add(image.getLong("id"));
      names.add(name);
      if (image.getLong("rows") == 0) {
        empty.add(name);
      }
    }
  }

  private void checkImage(String subject, ResultSet image) throws SQLException {
    long id = image.getLong("id");
    long rows = image.getLong("rows");
    if (id < 0 || id >= IMAGE_ID_LIMIT) {
      throw new IllegalArgumentException(subject + "the id " + id + ", outside COLMAP's range");
    } else if (rows < 0 || rows > MAX_FEATURES) {
      throw new IllegalArgumentException(
          subject + rows + " descriptors; the limit is " + MAX_FEATURES);
    } else if (rows > 0) {
      checkDescriptors(subject, rows, image);
    }
    if (image.getLong("keypoints") != rows) {
      throw new IllegalArgumentException(
          subject + image.getLong("keypoints") + " keypoints for " + rows + " descriptors");
    }
  }

  private void checkDescriptors(String subject, long rows, ResultSet image) throws SQLException {
    long cols = image.getLong("cols");
    long bytes = image.getLong("bytes");
    long number = image.getLong("type");
    FeatureType found = FeatureType.of(number).orElse(null);
    if (found == null || !found.allows(cols) || bytes != rows * cols) {
      throw new IllegalArgumentException(
          subject
              + "descriptors that are not SIFT of 128 bytes, nor ALIKED: %d x %d of type %d in %d bytes"
                  .formatted(rows, cols, number, bytes));
    } else if (typeKnown && (found != type || cols != bytesPerRow)) {
      throw new IllegalArgumentException(
          subject
              + "descriptors that are not like the others: %s of %d bytes, after %s of %d"
                  .formatted(found, cols, type, bytesPerRow));
    }
    typeKnown = true;
    type = found;
    bytesPerRow = (int) cols;
  }

  private void require(Connection connection, String table, String... needed) throws SQLException {
    if (!columns(connection, table).containsAll(List.of(needed))) {
      throw new IllegalArgumentException(
          "%s is not a COLMAP database: it has no table %s with the columns %s"
              .formatted(file, table, String.join(", ", needed)));
    }
  }

  private static Set<String> columns(Connection connection, String table) throws SQLException {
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
}

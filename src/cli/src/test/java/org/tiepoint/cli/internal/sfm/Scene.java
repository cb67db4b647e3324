package org.tiepoint.cli.internal.sfm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Makes and inspects COLMAP databases without the code under test. */
final class Scene {
  /** What differs between the versions of COLMAP. */
  enum Schema {
    OLD("inlier_matches", ", prior_qw REAL", ""),
    CLASSIC("two_view_geometries", ", prior_qw REAL", ""),
    NEW("two_view_geometries", "", "type INTEGER NOT NULL DEFAULT 0, ");

    final String verified;
    final String imageColumns;
    final String descriptorColumns;

    Schema(String verified, String imageColumns, String descriptorColumns) {
      this.verified = verified;
      this.imageColumns = imageColumns;
      this.descriptorColumns = descriptorColumns;
    }
  }

  private Scene() {}

  static long pairId(int lower, int higher) {
    return 2147483647L * lower + higher;
  }

  /**
   * Image i, with id i + 1, sees a run of landmarks that half overlaps the next image's. Names sort
   * against the ids. Noise varies, so that each of COLMAP's rules rejects some matches.
   */
  static List<int[][]> create(Path file, Schema schema, int images, int rows) throws SQLException {
    String blob = "rows INTEGER NOT NULL, cols INTEGER NOT NULL, data BLOB";
    execute(
        file,
        "PRAGMA journal_mode = WAL",
        "CREATE TABLE images(image_id INTEGER PRIMARY KEY, name TEXT" + schema.imageColumns + ")",
        "CREATE TABLE keypoints(image_id INTEGER PRIMARY KEY, " + blob + ")",
        "CREATE TABLE descriptors(image_id INTEGER PRIMARY KEY, "
            + (schema.descriptorColumns + blob + ")"),
        "CREATE TABLE matches(pair_id INTEGER PRIMARY KEY, " + blob + ")",
        "CREATE TABLE " + schema.verified + "(pair_id INTEGER PRIMARY KEY, config INTEGER)");
    List<int[][]> views = new ArrayList<>();
    Random random = new Random(1);
    try (Connection connection = connect(file);
        Statement statement = connection.createStatement();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO descriptors(image_id, rows, cols, data) VALUES (?, ?, 128, ?)")) {
      connection.setAutoCommit(false);
      for (int id = 1; id <= images; id++) {
        List<int[]> view = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
          // Every tenth landmark is seen twice.
          view.add(observe(id * rows / 2 + row - (row % 10 == 1 ? 1 : 0), random));
        }
        Collections.shuffle(view, random);
        views.add(view.toArray(int[][]::new));
        ByteBuffer data = ByteBuffer.allocate(128 * rows);
        view.stream().flatMapToInt(Arrays::stream).forEach(value -> data.put((byte) value));
        statement.execute(
            "INSERT INTO images(image_id, name) VALUES (%d, '%d.jpg')".formatted(id, 1000 - id));
        statement.execute("INSERT INTO keypoints VALUES (%d, %d, 6, NULL)".formatted(id, rows));
        insert.setInt(1, id);
        insert.setInt(2, rows);
        insert.setBytes(3, data.array());
        insert.executeUpdate();
      }
      connection.commit();
    }
    return views;
  }

  private static int[] observe(int landmark, Random noise) {
    Random look = new Random(landmark * 7919L);
    double amount = 1.2 * noise.nextDouble();
    double[] values = new double[128];
    Arrays.setAll(
        values, i -> Math.pow(look.nextDouble(), 6) + amount * Math.pow(noise.nextDouble(), 6));
    double length = Math.sqrt(Arrays.stream(values).map(v -> v * v).sum());
    return Arrays.stream(values)
        .mapToInt(v -> (int) Math.min(255, Math.round(512 * v / length)))
        .toArray();
  }

  static Connection connect(Path file) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?synchronous=OFF");
  }

  static void execute(Path file, String... statements) throws SQLException {
    try (Connection connection = connect(file);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  static List<Long> pairIds(Path file, String table) throws SQLException {
    List<Long> ids = new ArrayList<>();
    try (Connection connection = connect(file);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT pair_id FROM " + table + " ORDER BY 1")) {
      while (row.next()) {
        ids.add(row.getLong(1));
      }
    }
    return ids;
  }

  /** The matches of each pair id. */
  static Map<Long, List<List<Integer>>> matches(Path file) throws SQLException {
    Map<Long, List<List<Integer>>> pairs = new TreeMap<>();
    try (Connection connection = connect(file);
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT pair_id, rows, data FROM matches")) {
      while (row.next()) {
        List<List<Integer>> matches = new ArrayList<>();
        if (row.getInt(2) > 0) {
          ByteBuffer data = ByteBuffer.wrap(row.getBytes(3)).order(ByteOrder.LITTLE_ENDIAN);
          while (matches.size() < row.getInt(2)) {
            matches.add(List.of(data.getInt(), data.getInt()));
          }
        }
        pairs.put(row.getLong(1), matches);
      }
    }
    return pairs;
  }
}

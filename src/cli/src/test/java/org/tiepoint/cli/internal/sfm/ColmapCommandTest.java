package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tiepoint.cli.internal.sfm.Scene.pairId;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.cli.Run;
import org.tiepoint.cli.internal.sfm.Scene.Schema;

class ColmapCommandTest {
  @TempDir Path folder;
  private Path file;
  private List<int[][]> views;

  @BeforeEach
  void createDatabase() throws Exception {
    file = folder.resolve("it's #1 100%.db");
    views = Scene.create(file, Schema.NEW, 4, 100);
  }

  @ParameterizedTest
  @CsvSource({"0.8,0.7,true", "0.8,0.7,false", "0.6,0.7,true", "0.95,0.4,true", "1,2,true"})
  void followsColmapsRules(float ratio, float cap, boolean crossCheck) throws Exception {
    Run.json(
        "colmap",
        file,
        "--ratio=" + ratio,
        "--max-distance=" + cap,
        crossCheck ? "--exhaustive" : "--no-cross-check");
    Map<Long, List<List<Integer>>> found = Scene.matches(file);
    assertThat(found).hasSize(6);
    assertThat(found.get(pairId(1, 2))).isNotEmpty();
    for (int lower = 1; lower <= 4; lower++) {
      for (int higher = lower + 1; higher <= 4; higher++) {
        // The image with the higher id has the earlier name, so it is the query.
        int[] forward = oneWay(views.get(higher - 1), views.get(lower - 1), ratio, cap);
        int[] back = oneWay(views.get(lower - 1), views.get(higher - 1), ratio, cap);
        List<List<Integer>> expected =
            IntStream.range(0, forward.length)
                .filter(q -> forward[q] >= 0 && (!crossCheck || back[forward[q]] == q))
                .mapToObj(q -> List.of(forward[q], q))
                .toList();
        List<List<Integer>> actual = found.get(pairId(lower, higher));
        if (ratio < 1) {
          assertThat(actual).isEqualTo(expected);
        } else {
          // Rounding to bytes can order a near tie differently by L2 and by angle.
          assertThat(expected).containsAll(actual);
        }
      }
    }
  }

  private static int[] oneWay(int[][] queries, int[][] train, float ratio, float cap) {
    int[] best = new int[queries.length];
    for (int q = 0; q < queries.length; q++) {
      int[] query = queries[q];
      double least = Math.PI;
      double second = Math.PI;
      for (int row = 0; row < train.length; row++) {
        double angle = angle(query, train[row]);
        second = Math.min(second, Math.max(least, angle));
        if (angle < least) {
          least = angle;
          best[q] = row;
        }
      }
      best[q] = least <= cap && least < ratio * second ? best[q] : -1;
    }
    return best;
  }

  private static double angle(int[] a, int[] b) {
    int dot = 0;
    for (int i = 0; i < a.length; i++) {
      dot += a[i] * b[i];
    }
    return Math.acos(Math.min(1, dot / (512.0 * 512)));
  }

  @ParameterizedTest
  @EnumSource
  void keepsMatchesUnlessToldAndDropsStaleGeometries(Schema schema) throws Exception {
    Path other = folder.resolve("other.db");
    Scene.create(other, schema, 3, 100);
    Scene.execute(
        other,
        "INSERT INTO matches VALUES (%d, 1, 2, x'0500000007000000')".formatted(pairId(1, 2)),
        "INSERT INTO %s VALUES (%d, 2), (%d, 2)"
            .formatted(schema.verified, pairId(1, 2), pairId(2, 3)));
    JsonNode report = Run.json("colmap", other);
    assertThat(report.get("pairsMatched").asInt()).isEqualTo(2);
    assertThat(report.get("pairsKept").asInt()).isEqualTo(1);
    assertThat(Scene.matches(other).get(pairId(1, 2))).containsExactly(List.of(5, 7));
    assertThat(Scene.pairIds(other, schema.verified)).containsExactly(pairId(1, 2));
    assertThat(Run.json("colmap", other).get("pairsMatched").asInt()).isZero();

    Scene.execute(other, "INSERT INTO %s VALUES (%d, 2)".formatted(schema.verified, pairId(1, 3)));
    Run.json("colmap", other, "--overwrite", "--sequential=1");
    assertThat(Scene.matches(other).get(pairId(1, 2))).hasSizeGreaterThan(10);
    assertThat(Scene.pairIds(other, schema.verified)).containsExactly(pairId(1, 3));
  }

  @ParameterizedTest
  @CsvSource({"--sequential=1", "--likely=2"})
  void findsTheNeighboursInAChain(String choice) throws Exception {
    Path chain = folder.resolve("chain.db");
    Path list = folder.resolve("list.txt");
    Scene.create(chain, Schema.CLASSIC, 10, 100);
    Run.json("colmap", chain, choice, "--write-list", list);
    List<Long> pairs = Scene.pairIds(chain, "matches");
    assertThat(pairs)
        .containsAll(IntStream.range(1, 10).mapToObj(id -> pairId(id, id + 1)).toList())
        .hasSizeLessThanOrEqualTo(11);
    assertThat(Files.readAllLines(list)).hasSameSizeAs(pairs).contains("990.jpg 991.jpg");
  }

  @Test
  void matchesListedPairsAndSkipsImagesWithoutDescriptors() throws Exception {
    Scene.execute(
        file,
        "UPDATE images SET name = 'o''brien; DROP.jpg' WHERE image_id = 1",
        "DELETE FROM descriptors WHERE image_id = 4",
        "UPDATE descriptors SET rows = 0, cols = 0, data = NULL WHERE image_id = 3",
        "UPDATE keypoints SET rows = 0 WHERE image_id = 3");
    Path list =
        Files.writeString(
            folder.resolve("list.txt"),
            "o'brien; DROP.jpg 998.jpg\n998.jpg 997.jpg\n997.jpg 996.jpg\n");
    assertThat(Run.json("colmap", file, "--list", list).get("skipped").toString())
        .isEqualTo("[\"996.jpg\"]");
    Map<Long, List<List<Integer>>> found = Scene.matches(file);
    assertThat(found).containsOnlyKeys(pairId(1, 2), pairId(2, 3));
    assertThat(found.get(pairId(1, 2))).isNotEmpty();
    assertThat(found.get(pairId(2, 3))).isEmpty();
    refused("cannot read the name", "--write-list", folder.resolve("out.txt"));
  }

  @Test
  void aFailedCommitChangesNothing() throws Exception {
    Run.json("colmap", file);
    Scene.execute(
        file,
        "CREATE TRIGGER refuse BEFORE INSERT ON matches BEGIN SELECT RAISE(ABORT, 'no room'); END");
    refused("no room", "--overwrite");
  }

  /** A commit that fails leaves the database as a kill would, and at a place that is known. */
  @Test
  void resumesARunThatWasCutOff() throws Exception {
    Path cut = folder.resolve("cut.db");
    Path whole = folder.resolve("whole.db");
    Scene.create(cut, Schema.CLASSIC, 46, 6);
    Run.json("colmap", cut, "--out", whole);
    Scene.execute(
        cut,
        "CREATE TRIGGER cut BEFORE INSERT ON matches WHEN (SELECT count(*) FROM matches) = 1020"
            + " BEGIN SELECT RAISE(ABORT, 'cut off'); END");
    assertThat(Run.failure("colmap", cut)).contains("cut off");
    int saved = Scene.pairIds(cut, "matches").size();
    assertThat(saved).isBetween(1, 1020);
    Scene.execute(cut, "DROP TRIGGER cut");
    JsonNode report = Run.json("colmap", cut);
    assertThat(report.get("pairsKept").asInt()).isEqualTo(saved);
    assertThat(report.get("pairsMatched").asInt()).isEqualTo(46 * 45 / 2 - saved);
    assertThat(Scene.matches(cut)).isEqualTo(Scene.matches(whole));
  }

  @Test
  void writesToACopy() throws Exception {
    Path copy = folder.resolve("copy #2?.db");
    assertThat(file.toFile().setReadOnly()).isTrue();
    Run.json("colmap", file, "--out", copy);
    assertThat(Scene.matches(file)).isEmpty();
    assertThat(Scene.matches(copy)).hasSize(6);
    refused("--overwrite", "--out", copy);
    Run.json("colmap", file, "--out", copy, "--overwrite", "--sequential=1");
    assertThat(Scene.matches(copy)).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void matchesAlikedByItsOwnRule(int type) throws Exception {
    // Unit vectors at these angles, each row in a plane of its own unless it names another's.
    double edge = Math.acos(0.85);
    double[][] first = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {4, 0.15}};
    double[][] second = {
      {0, edge - 0.01}, {1, edge + 0.01}, {2, 0.2}, {2, -0.21}, {3, 0}, {4, 0.2}
    };
    Scene.execute(file, "DELETE FROM images WHERE image_id > 2", "UPDATE keypoints SET rows = 6");
    for (int id = 1; id <= 2; id++) {
      ByteBuffer floats = ByteBuffer.allocate(6 * 512).order(ByteOrder.LITTLE_ENDIAN);
      for (int row = 0; row < 6; row++) {
        double[] place = (id == 1 ? first : second)[row];
        int at = 512 * row + 8 * (int) place[0];
        floats
            .putFloat(at, (float) Math.cos(place[1]))
            .putFloat(at + 4, (float) Math.sin(place[1]));
      }
      Scene.execute(
          file,
          "UPDATE descriptors SET type = %d, rows = 6, cols = 512, data = x'%s' WHERE image_id = %d"
              .formatted(type, HexFormat.of().formatHex(floats.array()), id));
    }
    assertThat(Run.of("colmap", file).notices()).isEmpty();
    // Row 1 is too far, row 2 has a close rival, and row 4 is not its match's nearest.
    assertThat(Scene.matches(file).get(pairId(1, 2)))
        .containsExactly(List.of(0, 0), List.of(2, 2), List.of(3, 4), List.of(5, 5));
  }

  @Test
  void siftOfAnotherLengthIsMatchedAlike() throws Exception {
    Run.json("colmap", file);
    List<List<Integer>> usual = Scene.matches(file).get(pairId(1, 2));
    StringBuilder halved = new StringBuilder();
    for (int[] row : views.get(0)) {
      IntStream.of(row).forEach(value -> halved.append("%02x".formatted((value + 1) / 2)));
    }
    Scene.execute(file, "UPDATE descriptors SET data = x'%s' WHERE image_id = 1".formatted(halved));
    assertThat(Run.of("colmap", file, "--overwrite").notices()).isEmpty();
    List<List<Integer>> found = Scene.matches(file).get(pairId(1, 2));
    assertThat(found).isNotEmpty().hasSizeBetween(usual.size() - 1, usual.size() + 1);
    assertThat(found.stream().filter(match -> !usual.contains(match))).hasSizeLessThan(2);
  }

  @Test
  void aSequenceFollowsTheRigThatTheDatabaseRecords() throws Exception {
    Scene.execute(
        file,
        "CREATE TABLE frame_data(frame_id, data_id, sensor_id, sensor_type)",
        "INSERT INTO frame_data VALUES (1, 4, 1, 0), (1, 2, 2, 0), (2, 3, 1, 0), (2, 1, 1, 1)");
    assertThat(Run.of("colmap", file, "--sequential=1").text()).contains("geometric_verifier");
    assertThat(Scene.matches(file))
        .containsOnlyKeys(pairId(3, 4), pairId(2, 4), pairId(2, 3), pairId(1, 2));
  }

  @Test
  void refusesALockedDatabase() throws Exception {
    try (Connection other = Scene.connect(file);
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      assertThat(Run.failure("colmap", file)).contains("locked by another program");
    }
    assertThat(Scene.matches(file)).isEmpty();
  }

  @Test
  void refusesAReadOnlyDatabase() throws Exception {
    assertThat(file.toFile().setReadOnly()).isTrue();
    refused("read-only");
  }

  @Test
  void refusesWhatIsNotADatabase() throws Exception {
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20_000));
    refused("damaged");
    Files.writeString(file, "Some notes that are not a database at all.\n".repeat(9));
    refused("not an SQLite file");
    Files.write(file, new byte[0]);
    refused("not a COLMAP database");
    Files.delete(file);
    assertThat(Run.failure("colmap", file)).contains("does not exist");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DROP TABLE matches|no table matches",
        "ALTER TABLE images RENAME name TO title|no table images",
        "DELETE FROM images|feature_extractor",
        "DELETE FROM descriptors|keypoints but no descriptors",
        "UPDATE descriptors SET rows = 0|keypoints but no descriptors",
        "UPDATE descriptors SET type = 9|of type 9",
        "UPDATE descriptors SET type = 1 WHERE image_id = 1|999.jpg has descriptors that are not",
        "UPDATE descriptors SET cols = 64|not SIFT",
        "UPDATE descriptors SET data = x'00'|not SIFT",
        "UPDATE descriptors SET rows = 9000000000|the limit is",
        "UPDATE keypoints SET rows = 7|7 keypoints for 100 descriptors"
      })
  void refusesForeignContent(String change, String message) throws Exception {
    Scene.execute(file, change);
    refused(message);
  }

  @Test
  void refusesBadOptions() throws Exception {
    refused("choose one of", "--exhaustive", "--likely=2");
    refused("--sequential must", "--sequential=0");
    refused("--ratio must", "--ratio=8");
    refused("--max-distance must", "--max-distance=-1");
    refused("remove metric=", "--index=exact(metric=l1)");
    refused("also an input", "--write-list", file);
  }

  private void refused(String message, Object... options) throws Exception {
    byte[] before = Files.readAllBytes(file);
    List<Object> arguments = new ArrayList<>(List.of("colmap", file));
    arguments.addAll(List.of(options));
    assertThat(Run.failure(arguments.toArray())).contains(message);
    assertThat(Files.readAllBytes(file)).isEqualTo(before);
  }

  @Test
  void agreesWithColmapsOwnMatches() throws Exception {
    Path real = Run.FIXTURES.resolve("colmap.db");
    Path copy = Files.write(folder.resolve("real.db"), Files.readAllBytes(real));
    Set<String> theirs = flattened(copy);
    assertThat(theirs).hasSizeGreaterThan(40);
    Scene.execute(copy, "DELETE FROM matches");
    Run.json("colmap", copy);
    Set<String> ours = flattened(copy);
    double both = (double) ours.stream().filter(theirs::contains).count();
    assertThat(both / theirs.size()).as("recall").isGreaterThan(0.95);
    assertThat(both / ours.size()).as("precision").isGreaterThan(0.9);
  }

  private static Set<String> flattened(Path database) throws Exception {
    Set<String> all = new HashSet<>();
    Scene.matches(database).forEach((pair, rows) -> rows.forEach(m -> all.add(pair + " " + m)));
    return all;
  }
}

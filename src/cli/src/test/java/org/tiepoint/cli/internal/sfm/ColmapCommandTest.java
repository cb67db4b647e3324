package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tiepoint.cli.internal.sfm.Scene.pairId;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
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
import org.tiepoint.cli.Main;
import org.tiepoint.cli.internal.sfm.Scene.Schema;

class ColmapCommandTest {
  @TempDir Path folder;
  private Path file;
  private List<int[][]> views;

  @BeforeEach
  void createDatabase() throws Exception {
    file = folder.resolve("it's #1 100%.db");
    views = Scene.create(file, Schema.NEW, 4, 200);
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
      List<Double> angles = Arrays.stream(train).map(row -> angle(query, row)).toList();
      List<Double> sorted = angles.stream().sorted().toList();
      boolean passes = sorted.get(0) <= cap && sorted.get(0) < ratio * sorted.get(1);
      best[q] = passes ? angles.indexOf(sorted.get(0)) : -1;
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

  @Test
  void resumesAfterAKill() throws Exception {
    Path killed = folder.resolve("killed.db");
    Scene.create(killed, Schema.CLASSIC, 100, 100);
    // Interpreted, the child is far from done at its first commit.
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xint",
                "-Dorg.sqlite.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "colmap",
                killed.toString(),
                "--threads=1",
                "--index=exact",
                "--sequential=5")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("child.log").toFile())
            .start();
    Path whole = folder.resolve("whole.db");
    try {
      Scene.create(whole, Schema.CLASSIC, 100, 100);
      while (child.isAlive() && Scene.pairIds(killed, "matches").isEmpty()) {
        Thread.sleep(50);
      }
    } finally {
      child.destroyForcibly().waitFor();
    }
    int saved = Scene.pairIds(killed, "matches").size();
    assertThat(saved).isPositive();
    JsonNode report = Run.json("colmap", killed, "--index=exact", "--sequential=5");
    assertThat(report.get("pairsKept").asInt()).isEqualTo(saved);
    assertThat(report.get("pairsMatched").asInt()).isPositive();
    Run.json("colmap", whole, "--index=exact", "--sequential=5");
    assertThat(Scene.matches(killed)).isEqualTo(Scene.matches(whole));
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
        "DELETE FROM descriptors|feature_extractor",
        "UPDATE descriptors SET type = 1 WHERE image_id = 1|999.jpg has descriptors that are not",
        "UPDATE descriptors SET cols = 64|not SIFT",
        "UPDATE descriptors SET data = x'00'|not SIFT",
        "UPDATE descriptors SET rows = 9000000000|the limit is",
        "UPDATE keypoints SET rows = 7|7 keypoints for 200 descriptors"
      })
  void refusesForeignContent(String change, String message) throws Exception {
    Scene.execute(file, change);
    refused(message);
  }

  @Test
  void refusesBadOptions() throws Exception {
    refused("choose one of", "--sequential=2", "--likely=2");
    refused("--sequential must", "--sequential=0");
    refused("--ratio must", "--ratio=8");
    refused("--max-distance must", "--max-distance=-1");
    refused("remove metric=", "--index=exact(metric=l1)");
    refused("would replace the database", "--write-list", file);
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
    Path real = Run.ROOT.resolve("../shared/data/colmap/colmap.db");
    assumeTrue(Files.exists(real), real + " is absent");
    Path copy = Files.write(folder.resolve("real.db"), Files.readAllBytes(real));
    Set<String> theirs = flattened(copy);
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

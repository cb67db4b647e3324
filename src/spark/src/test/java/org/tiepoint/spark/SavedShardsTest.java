package org.tiepoint.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.tiepoint.spark.Photos.assertSame;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.data.Descriptors;
import org.tiepoint.model.Model;

class SavedShardsTest extends LocalSpark {
  private final Photos train = Photos.of(Descriptors.Type.BYTE, 7, 200, 1);
  private final Dataset<Row> queries =
      Photos.of(Descriptors.Type.BYTE, 1, 100, 2).dataset(spark, 1);
  private Path folder;
  private List<Row> before;

  @BeforeEach
  void save(@TempDir Path parent) throws IOException {
    folder = parent.resolve("old town [1] 100%");
    try (ShardedIndex index = ShardedIndex.build(train.dataset(spark, 3), "kd-forest(checks=8)")) {
      before = index.knn(queries, 2).collectAsList();
      index.save(folder.toString());
      assertThatThrownBy(() -> index.save(folder.toString())).hasMessageContaining("already holds");
    }
    // Most file systems have no checksum files of Hadoop's to catch damage first.
    for (Path checksum : files(".crc")) {
      Files.delete(checksum);
    }
  }

  @Test
  void shardsAreOrdinaryModelsAndLoadWithTheSameResults() throws IOException {
    assertThat(files(".tpm").stream().mapToInt(file -> Model.loadModel(file).imageCount()).sum())
        .isEqualTo(7);
    try (ShardedIndex index = load()) {
      assertThat(index.spec()).hasToString("kd-forest(checks=8)");
      assertSame(index.knn(queries, 2), before);
    }
  }

  @Test
  void aManifestMayNameTheFocusOfEarlierReleases() throws IOException {
    Path manifest = folder.resolve("manifest.json");
    Files.writeString(
        manifest, Files.readString(manifest).replace("kd-forest(checks=8)", "ivf(focus=true)"));
    try (ShardedIndex index = load()) {
      assertThat(index.spec()).hasToString("ivf");
    }
  }

  @Test
  void credentialsOnTheSessionReachTheDriverAndTheTasks() {
    SparkSession own = spark.newSession();
    own.conf().set("fs.locked.impl", LockedFileSystem.class.getName());
    // Hadoop would hand the driver's open file system to the tasks, which share its JVM here.
    own.conf().set("fs.locked.impl.disable.cache", "true");
    String locked = "locked://" + folder.resolveSibling("locked");
    try (ShardedIndex index = ShardedIndex.load(own, folder.toString())) {
      assertThatThrownBy(() -> index.save(locked))
          .isInstanceOf(UncheckedIOException.class)
          .hasMessageContainingAll(LockedFileSystem.KEY_SETTING, "locked:/");
      own.conf().set(LockedFileSystem.KEY_SETTING, LockedFileSystem.KEY);
      index.save(locked);
    }
    try (ShardedIndex index = ShardedIndex.load(own, locked)) {
      assertSame(index.knn(queries, 2), before);
    }
  }

  @Test
  void aDamagedForeignOrMissingShardIsRefusedByName() throws IOException {
    Path shard = files(".tpm").get(1);
    byte[] bytes = Files.readAllBytes(shard);
    bytes[bytes.length / 2] ^= 1;
    Files.write(shard, bytes);
    refused(shard, "damaged");
    Model.saveModel(train.matcher("exact"), shard);
    refused(shard, "another index");
    Files.delete(shard);
    refused(shard, "missing");
    assertThat(spark.sparkContext().getPersistentRDDs().size()).isZero();
  }

  @Test
  void aBadManifestIsRefused() throws IOException {
    Path manifest = folder.resolve("manifest.json");
    String text = Files.readString(manifest);
    Map<String, String> problems =
        Map.of(
            text.substring(0, 90),
            "damaged",
            text.replace("\"version\" : 1", "\"version\" : 2"),
            "newer",
            text.replaceFirst("\\{\\s*\"file\"[^}]*},", ""),
            "should list 3 shards",
            text.replace("shard-0", "../shard-0"),
            "not a shard's name",
            "",
            "not a Tiepoint manifest");
    for (Map.Entry<String, String> problem : problems.entrySet()) {
      Files.writeString(manifest, problem.getKey());
      refused(manifest, problem.getValue());
    }
    Files.delete(manifest);
    refused(manifest, "missing");
  }

  private ShardedIndex load() {
    return ShardedIndex.load(spark, folder.toString());
  }

  private void refused(Path file, String cause) {
    assertThatThrownBy(this::load)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.getFileName().toString(), cause);
  }

  private List<Path> files(String ending) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }
}

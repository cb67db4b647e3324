package org.tiepoint.spark.internal;

import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A saved index. Every attempt of a task writes a file of its own and the manifest names those that
 * count, so retries cannot collide and no shard is renamed, which object stores do by copying.
 */
public final class ShardFolder implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String MANIFEST = "manifest.json";

  private final SerializableConfiguration hadoop;
  private final Path folder;

  public ShardFolder(SparkSession spark, String name) {
    // As Spark's own readers and writers do: credentials may be set on the session alone.
    hadoop = new SerializableConfiguration(spark.sessionState().newHadoopConf());
    Path given = new Path(name);
    try {
      // Executors have other working directories than the driver.
      folder = given.getFileSystem(hadoop.value()).makeQualified(given);
    } catch (IOException e) {
      throw failure("open", given, e);
    }
  }

  public void write(JavaRDD<Shard> shards, String spec, @Nullable Shape shape) {
    Path manifest = new Path(folder, MANIFEST);
    try {
      if (files().exists(manifest)) {
        throw new IOException("the folder already holds an index; delete it or choose another");
      }
      List<Manifest.Entry> entries = Tasks.run(shards.map(this::writeShard)::collect);
      Path draft = new Path(folder, "_" + UUID.randomUUID() + ".json");
      try (OutputStream out = files().create(draft, false)) {
        out.write(Manifest.toJson(spec, shape, entries));
      }
      if (!files().rename(draft, manifest)) {
        throw new IOException("the file system refused to rename " + draft.getName());
      }
    } catch (IOException e) {
      throw failure("write", manifest, e);
    }
  }

  private Manifest.Entry writeShard(Shard shard) {
    String name =
        String.format(
            Locale.ROOT, "shard-%05d-%.8s.tpm", TaskContext.getPartitionId(), UUID.randomUUID());
    Path file = new Path(folder, name);
    MessageDigest digest = DigestUtils.getSha256Digest();
    try {
      try (OutputStream out = new DigestOutputStream(files().create(file, false), digest)) {
        shard.write(out);
      }
      return new Manifest.Entry(name, size(file), HexFormat.of().formatHex(digest.digest()));
    } catch (IOException | UncheckedIOException e) {
      throw failure("write", file, e);
    }
  }

  public Manifest readManifest() {
    Path file = new Path(folder, MANIFEST);
    try (InputStream in = files().open(file)) {
      return Manifest.read(in, size(file));
    } catch (FileNotFoundException e) {
      throw failure(
          "read", file, new IOException("it is missing, so no save to this folder finished", e));
    } catch (IOException e) {
      throw failure("read", file, e);
    }
  }

  public JavaRDD<Shard> read(SparkSession spark, Manifest manifest) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(manifest.shards(), Math.max(1, manifest.shardCount()))
        .map(this::readShard);
  }

  private Shard readShard(Manifest.Entry entry) {
    Path file = new Path(folder, entry.file);
    try {
      if (size(file) != entry.bytes || !sha256(file).equals(entry.sha256)) {
        throw new IOException(
            "it is not the shard that the manifest lists: it is damaged, or from another index");
      }
      try (InputStream in = new BufferedInputStream(files().open(file))) {
        return Shard.read(in, entry.bytes, file.toString());
      }
    } catch (FileNotFoundException e) {
      throw failure("read", file, new IOException("the shard is missing", e));
    } catch (IOException e) {
      throw failure("read", file, e);
    }
  }

  private String sha256(Path file) throws IOException {
    try (InputStream in = files().open(file)) {
      return DigestUtils.sha256Hex(new BufferedInputStream(in, 1 << 16));
    }
  }

  private long size(Path file) throws IOException {
    return files().getFileStatus(file).getLen();
  }

  private FileSystem files() throws IOException {
    return folder.getFileSystem(hadoop.value());
  }

  private static UncheckedIOException failure(String verb, Path file, Exception cause) {
    return new UncheckedIOException(
        "cannot " + verb + " " + file + ": " + cause.getMessage(), new IOException(cause));
  }
}

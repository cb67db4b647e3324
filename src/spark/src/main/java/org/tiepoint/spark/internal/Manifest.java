package org.tiepoint.spark.internal;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tiepoint.internal.Internals;

/**
 * Says which files make a saved index.
 *
 * @param shardCount repeats the length of the list, so that a lost entry is noticed
 */
public record Manifest(
    int version, String spec, @Nullable Shape shape, int shardCount, List<Entry> shards) {
  private static final int VERSION = 1;
  private static final int MAX_BYTES = 64 << 20;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** One shard's file. */
  static final class Entry implements Serializable {
    private static final long serialVersionUID = 1;

    @JsonProperty final String file;
    @JsonProperty final long bytes;
    @JsonProperty final String sha256;

    @JsonCreator
    Entry(
        @JsonProperty("file") String file,
        @JsonProperty("bytes") long bytes,
        @JsonProperty("sha256") String sha256) {
      this.file = file;
      this.bytes = bytes;
      this.sha256 = sha256;
    }
  }

  static byte[] toJson(String spec, @Nullable Shape shape, List<Entry> shards) throws IOException {
    return JSON.writerWithDefaultPrettyPrinter()
        .writeValueAsBytes(new Manifest(VERSION, spec, shape, shards.size(), shards));
  }

  static Manifest read(InputStream in, long size) throws IOException {
    check(size <= MAX_BYTES, "it is beyond the limit of 64 MiB");
    try {
      JsonNode tree = JSON.readTree(in);
      int version = tree.path("version").asInt();
      check(
          version <= VERSION, "it has the newer format version " + version + "; upgrade Tiepoint");
      check(version == VERSION, "it is not a Tiepoint manifest");
      return JSON.treeToValue(tree, Manifest.class).checked();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new IOException("it is damaged (" + e.getMessage() + ")", e);
    }
  }

  private Manifest checked() throws IOException {
    check(spec != null, "it has no spec");
    Internals.storedSpec(spec);
    check(
        shards != null && shards.size() == shardCount, "it should list " + shardCount + " shards");
    Set<String> files = new HashSet<>();
    for (Entry shard : shards) {
      check(shard != null && shard.file != null, "it lists a shard without a file");
      check(shard.file.matches("[\\w-]+\\.tpm"), "'" + shard.file + "' is not a shard's name");
      check(files.add(shard.file), "it lists " + shard.file + " twice");
    }
    return this;
  }

  private static void check(boolean holds, String problem) throws IOException {
    if (!holds) {
      throw new IOException(problem);
    }
  }
}

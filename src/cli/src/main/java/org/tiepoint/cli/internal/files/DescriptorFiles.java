package org.tiepoint.cli.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.compat.internal.settings.FileStorage;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;

/** Reads descriptors in the format that a file's extension names. Every error names the file. */
public final class DescriptorFiles {
  private static final Set<String> BINARY = Set.of("npy", "fvecs", "bvecs");
  private static final Set<String> TEXT = Set.of("yml", "yaml", "xml", "json", "gz");

  private DescriptorFiles() {}

  /** Whether the name is that of a descriptor file. */
  public static boolean isDescriptorFile(Path file) {
    String extension = Folders.extension(file);
    return BINARY.contains(extension) || TEXT.contains(extension);
  }

  /**
   * Reads a file in the format that its extension names.
   *
   * @param bytes needed if the values are 8-bit
   * @param matrixName needed if an OpenCV file holds several matrices
   */
  public static Descriptors read(
      Path file, @Nullable ByteMeaning bytes, @Nullable String matrixName) {
    String extension = Folders.extension(file);
    // FileStorage names the file in its own errors.
    JsonNode tree = BINARY.contains(extension) ? null : FileStorage.read(file);
    try {
      Matrix matrix =
          tree != null
              ? OpenCvMatrix.parse(tree, matrixName)
              : extension.equals("npy")
                  ? Npy.parse(map(file))
                  : Vecs.parse(map(file), extension.equals("bvecs"));
      return matrix.descriptors(bytes);
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    } catch (IllegalArgumentException e) {
      throw Internals.failure("read", file, new IOException(e.getMessage(), e));
    }
  }

  private static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new IOException("a descriptor file is limited to 2 GiB; split it");
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }
}

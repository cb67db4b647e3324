package org.tiepoint.cli.internal.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.compat.internal.storage.FileStorage;
import org.tiepoint.compat.internal.storage.Node;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

/**
 * Reads descriptors and keypoints in the format that a file's extension names. Every error names
 * the file.
 *
 * @param bytes needed if the values are 8-bit
 * @param matrixName needed if a file holds several matrices
 * @param layout if not given, columns where the lengths or the keypoints show that, and else rows
 */
public record DescriptorFiles(
    @Nullable ByteMeaning bytes, @Nullable String matrixName, @Nullable Layout layout) {
  private static final Set<String> BINARY = Set.of("npy", "npz", "fvecs", "bvecs");
  private static final Set<String> TEXT = Set.of("yml", "yaml", "xml", "json", "gz");

  interface Reading<T> {
    T get() throws IOException;
  }

  /** Whether the name is that of a descriptor file. */
  public static boolean isDescriptorFile(Path file) {
    String extension = Folders.extension(file);
    return BINARY.contains(extension) || TEXT.contains(extension);
  }

  /** The rows of a file. */
  public static Descriptors read(
      Path file, @Nullable ByteMeaning bytes, @Nullable String matrixName) {
    return new DescriptorFiles(bytes, matrixName, Layout.ROWS).read(file).descriptors();
  }

  /** The descriptors of a file, with the keypoints that it holds beside them. */
  public Features read(Path file) {
    return naming(
        file,
        () -> {
          String extension = Folders.extension(file);
          if (Files.isDirectory(file)) {
            throw new IOException("it is a folder, where one file is wanted");
          } else if (TEXT.contains(extension)) {
            Node root = FileStorage.read(file);
            String name = OpenCvMatrix.choose(root, matrixName);
            return features(
                OpenCvMatrix.parse(root, name),
                OpenCvMatrix.keypointsBeside(root, name).orElse(null));
          } else if (!extension.equals("npz")) {
            return features(onlyMatrix(file), null);
          }
          try (Npz archive = new Npz(file)) {
            String name = archive.choose(matrixName, ArrayNames.DESCRIPTORS);
            Optional<String> points = ArrayNames.keypointsBeside(name, archive.names());
            return features(
                archive.read(name), points.isEmpty() ? null : archive.read(points.get()));
          }
        });
  }

  private Features features(Matrix matrix, @Nullable Matrix points) {
    boolean byCount =
        points != null
            && points.rows() == matrix.width()
            && points.rows() != matrix.rows()
            && points.width() != matrix.rows();
    boolean byColumn =
        layout == null ? byCount || matrix.looksTransposed() : layout == Layout.COLUMNS;
    Descriptors rows = (byColumn ? matrix.transposed() : matrix).descriptors(bytes);
    return points == null ? Features.of(rows) : Features.of(rows, points.keypoints(rows.rows()));
  }

  /** The positions of so many descriptors. */
  public static Keypoints keypoints(Path file, int count) {
    return naming(
        file,
        () -> {
          String extension = Folders.extension(file);
          if (!isDescriptorFile(file)) {
            throw new IOException("keypoints are read from .npy, .npz and OpenCV's files");
          } else if (TEXT.contains(extension)) {
            return OpenCvMatrix.parseKeypoints(FileStorage.read(file)).keypoints(count);
          } else if (!extension.equals("npz")) {
            return onlyMatrix(file).keypoints(count);
          }
          try (Npz archive = new Npz(file)) {
            return archive.read(archive.choose(null, ArrayNames.KEYPOINTS)).keypoints(count);
          }
        });
  }

  private static Matrix onlyMatrix(Path file) throws IOException {
    String extension = Folders.extension(file);
    FileKind kind = FileKind.of(file);
    if (extension.equals("npy") && kind != FileKind.NPY && kind != FileKind.UNKNOWN) {
      throw new IOException("it is " + kind + ", not a NumPy .npy file");
    }
    return extension.equals("npy")
        ? Npy.parse(map(file))
        : new Vecs(map(file), extension.equals("bvecs")).matrix();
  }

  static <T> T naming(Path file, Reading<T> reading) {
    try {
      return reading.get();
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    } catch (IllegalArgumentException e) {
      // FileStorage names the file in its own errors.
      String message = String.valueOf(e.getMessage());
      throw message.contains(file.toString())
          ? new UncheckedIOException(message, new IOException(e))
          : Internals.failure("read", file, new IOException(message, e));
    } catch (OptionNeeded e) {
      throw new IllegalArgumentException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE) {
        throw new IOException("a descriptor file is limited to 2 GiB; split it");
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }
}

package org.tiepoint.cli.internal.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.compat.internal.storage.FileStorage;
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
 * @param layout rows if not given, but then a file that seems to be otherwise is pointed out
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
    return new DescriptorFiles(bytes, matrixName, Layout.ROWS)
        .read(file, doubt -> {})
        .descriptors();
  }

  /** The descriptors of a file, with the keypoints that an .npz holds beside them. */
  public Features read(Path file, Consumer<String> doubts) {
    return naming(
        file,
        () -> {
          if (!Folders.extension(file).equals("npz")) {
            return Features.of(descriptors(file, matrix(file, matrixName), doubts));
          }
          try (Npz archive = new Npz(file)) {
            String name = archive.choose(matrixName, Npz.DESCRIPTORS);
            Descriptors rows = descriptors(file, archive.read(name), doubts);
            Optional<String> points = keypointsBeside(name, archive);
            return points.isEmpty()
                ? Features.of(rows)
                : Features.of(rows, archive.read(points.get()).keypoints(rows.rows()));
          }
        });
  }

  /** The array "keypoints" goes with "descriptors", and "keypoints0" with "descriptors0". */
  private static Optional<String> keypointsBeside(String descriptors, Npz archive) {
    String name = descriptors.toLowerCase(Locale.ROOT);
    return Npz.DESCRIPTORS.stream()
        .filter(name::startsWith)
        .findFirst()
        .map(usual -> name.substring(usual.length()))
        .flatMap(ending -> archive.find(Npz.KEYPOINTS.stream().map(n -> n + ending).toList()));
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
            return matrix(file, null).keypoints(count);
          }
          try (Npz archive = new Npz(file)) {
            return archive.read(archive.choose(null, Npz.KEYPOINTS)).keypoints(count);
          }
        });
  }

  private Descriptors descriptors(Path file, Matrix matrix, Consumer<String> doubts) {
    if (layout == null && matrix.transposed().hasUnitRows() && !matrix.hasUnitRows()) {
      doubts.accept(
          "In %s the columns have unit length and the rows do not, so it seems to be transposed: %d descriptors of width %d. Add --layout columns to read it so, or --layout rows if it is right"
              .formatted(file, matrix.width(), matrix.rows()));
    }
    return (layout == Layout.COLUMNS ? matrix.transposed() : matrix).descriptors(bytes);
  }

  private static Matrix matrix(Path file, @Nullable String name) throws IOException {
    String extension = Folders.extension(file);
    if (Files.isDirectory(file)) {
      throw new IOException("it is a folder, where one file is wanted");
    }
    FileKind kind = FileKind.of(file);
    if (extension.equals("npy") && kind != FileKind.NPY && kind != FileKind.UNKNOWN) {
      throw new IOException("it is " + kind + ", not a NumPy .npy file");
    }
    return switch (extension) {
      case "npy" -> Npy.parse(map(file));
      case "fvecs", "bvecs" -> new Vecs(map(file), extension.equals("bvecs")).matrix();
      default -> OpenCvMatrix.parse(FileStorage.read(file), name);
    };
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

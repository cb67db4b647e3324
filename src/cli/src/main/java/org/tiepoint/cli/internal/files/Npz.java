package org.tiepoint.cli.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.FileKind;

/** NumPy's .npz: a ZIP archive of named .npy files. Only the arrays asked for are unpacked. */
final class Npz implements AutoCloseable {
  private static final String SUFFIX = ".npy";

  private final ZipFile archive;
  private final Map<String, ZipEntry> arrays = new LinkedHashMap<>();

  Npz(Path file) throws IOException {
    FileKind kind = FileKind.of(file);
    try {
      archive = new ZipFile(file.toFile());
    } catch (ZipException e) {
      throw new IOException(
          kind == FileKind.ZIP ? "it is cut short or damaged" : "it is " + kind + ", not an .npz",
          e);
    }
    archive.stream()
        .filter(entry -> entry.getName().endsWith(SUFFIX))
        .forEach(entry -> arrays.put(entry.getName().replaceFirst("\\.npy$", ""), entry));
  }

  Set<String> names() {
    return arrays.keySet();
  }

  /** The array of this name or, given no name, the only one or that of a usual name. */
  String choose(@Nullable String name, List<String> usual) throws IOException {
    if (arrays.isEmpty()) {
      throw new IOException("it holds no NumPy array");
    }
    return ArrayNames.choose(names(), name, usual)
        .orElseThrow(
            () ->
                new OptionNeeded(
                    (usual.equals(ArrayNames.KEYPOINTS)
                            ? "name one of its arrays keypoints: "
                            : "choose one of its arrays with --matrix: ")
                        + arrays.keySet()));
  }

  Matrix read(String name) throws IOException {
    ZipEntry entry = requireNonNull(arrays.get(name));
    long most = Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 2);
    if (entry.getSize() < 0 || entry.getSize() > most) {
      throw new IOException("its array " + name + " is over the limit of 2 GiB or half the heap");
    }
    byte[] content = new byte[(int) entry.getSize()];
    try (InputStream in = archive.getInputStream(entry)) {
      CRC32 sum = new CRC32();
      sum.update(content, 0, in.readNBytes(content, 0, content.length));
      if (sum.getValue() != entry.getCrc()) {
        throw new IOException("a checksum is wrong");
      }
      return Npy.parse(ByteBuffer.wrap(content));
    } catch (IOException e) {
      throw new IOException("in its array " + name + ", " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }
}

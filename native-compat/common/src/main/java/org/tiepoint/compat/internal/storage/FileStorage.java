package org.tiepoint.compat.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.tiepoint.internal.Internals;

/**
 * Parses any file of OpenCV's FileStorage: YAML, XML or JSON, plain or gzipped, told apart by
 * content. In XML every leaf is one string, attributes are fields, and {@code <_>} items make a
 * sequence. {@code .Inf}, {@code .Nan}, {@code true} and {@code false} are strings.
 */
public final class FileStorage {
  /** The text is held a few times over while it is parsed, and then there is the tree. */
  private static final int MAX_BYTES =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  private FileStorage() {}

  /** The top-level map of a file. */
  public static Node read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > MAX_BYTES) {
        throw tooLarge(file.toString());
      }
      return parse(readAll(in, file.toString()), file.toString());
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  /** The top-level map of a file's content, which errors call by this name. */
  public static Node parse(byte[] content, String name) {
    try {
      String text = new String(unpacked(content, name), UTF_8).replace("\uFEFF", "");
      String start = text.trim();
      if (start.isEmpty()) {
        throw new IOException("it is empty");
      } else if (text.indexOf('\0') >= 0) {
        throw new IOException("it is not YAML, XML or JSON text in UTF-8");
      } else if (start.startsWith("<")) {
        return XmlReader.read(start);
      }
      boolean isJson = start.startsWith("{") || start.startsWith("/");
      return YamlReader.read(isJson ? Dialects.fromJson(text) : Dialects.fromYaml(text));
    } catch (IOException e) {
      String reason = e.getMessage() == null ? "it is cut short" : e.getMessage();
      throw new IllegalArgumentException("cannot read " + name + ": " + reason, e);
    }
  }

  private static byte[] unpacked(byte[] content, String name) throws IOException {
    if (content.length > MAX_BYTES) {
      throw tooLarge(name);
    }
    if (content.length < 2 || content[0] != 0x1f || content[1] != (byte) 0x8b) {
      return content;
    }
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(content))) {
      return readAll(in, name);
    }
  }

  /** Android 8 has no {@code readNBytes}. */
  private static byte[] readAll(InputStream in, String name) throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      if (count > MAX_BYTES - content.size()) {
        throw tooLarge(name);
      }
      content.write(buffer, 0, count);
    }
    return content.toByteArray();
  }

  private static IllegalArgumentException tooLarge(String name) {
    return new IllegalArgumentException(
        "cannot read "
            + name
            + ": it is beyond the limit of "
            + MAX_BYTES
            + " bytes of text (1 GiB, or an eighth of the heap)");
  }
}

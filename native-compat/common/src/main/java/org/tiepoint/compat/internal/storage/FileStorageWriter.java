package org.tiepoint.compat.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;
import org.tiepoint.internal.Internals;

/**
 * Writes a small tree in the narrow dialects of YAML, XML and JSON that OpenCV reads. Its keys must
 * be plain names, and no map or sequence may be empty.
 */
public final class FileStorageWriter {
  private static final String INDENT = "  ";

  private FileStorageWriter() {}

  /** Writes in the syntax that the extension names. */
  public static void write(Path file, Node root) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    byte[] content = text(root, name.replaceFirst("\\.gz$", "")).getBytes(UTF_8);
    Internals.write(file, out -> out.write(name.endsWith(".gz") ? gzip(content) : content));
  }

  private static String text(Node root, String name) {
    if (name.endsWith(".json")) {
      return json(root, "\n") + "\n";
    } else if (name.endsWith(".xml")) {
      return "<?xml version=\"1.0\"?>" + xml("opencv_storage", root, "\n") + "\n";
    }
    return "%YAML:1.0\n---" + yaml(root, "\n") + "\n";
  }

  // In each syntax, margin is a line break and the indent of the node.

  private static String yaml(Node node, String margin) {
    if (node.isScalar()) {
      return " " + literal(node);
    }
    StringBuilder text = new StringBuilder();
    node.fields()
        .forEach((key, field) -> text.append(margin + key + ":" + yaml(field, margin + INDENT)));
    node.items().forEach(item -> text.append(margin + "-" + yaml(item, margin + INDENT)));
    return text.toString();
  }

  private static String json(Node node, String margin) {
    if (node.isScalar()) {
      return literal(node);
    }
    String inner = margin + INDENT;
    StringJoiner parts = new StringJoiner("," + inner, inner, margin);
    node.fields().forEach((key, field) -> parts.add("\"" + key + "\": " + json(field, inner)));
    node.items().forEach(item -> parts.add(json(item, inner)));
    return node.isMap() ? "{" + parts + "}" : "[" + parts + "]";
  }

  private static String xml(String name, Node node, String margin) {
    StringBuilder text = new StringBuilder(margin + "<" + name + ">");
    node.fields().forEach((key, field) -> text.append(xml(key, field, margin + INDENT)));
    node.items().forEach(item -> text.append(xml(TreeBuilder.ITEM, item, margin + INDENT)));
    return text + (node.isScalar() ? xmlLiteral(node) : margin) + "</" + name + ">";
  }

  /** A number, or a string with the escapes that YAML and JSON have in common. */
  private static String literal(Node scalar) {
    if (!(scalar.value() instanceof String string)) {
      return scalar.text();
    }
    StringBuilder text = new StringBuilder("\"");
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(c);
      if (escape >= 0) {
        text.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (Character.isISOControl(c) || c >= 0xFFFE) {
        text.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        text.append(c);
      }
    }
    return text + "\"";
  }

  /** OpenCV wants strings quoted and fully escaped. */
  private static String xmlLiteral(Node scalar) {
    if (!(scalar.value() instanceof String string)) {
      return scalar.text();
    }
    return '"'
        + string
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("'", "&apos;")
            .replace("\"", "&quot;")
        + '"';
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }
}

package org.tiepoint.compat.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.tiepoint.internal.Internals;

/** Writes a small tree in the dialects of YAML, XML and JSON that OpenCV reads. */
final class FileStorageWriter {
  private FileStorageWriter() {}

  static void write(Path file, JsonNode root) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    Internals.write(
        file,
        out -> {
          byte[] content = text(root, name.replaceFirst("\\.gz$", "")).getBytes(UTF_8);
          out.write(name.endsWith(".gz") ? gzip(content) : content);
        });
  }

  private static String text(JsonNode root, String name) throws JsonProcessingException {
    if (name.endsWith(".json")) {
      return new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
    }
    if (name.endsWith(".xml")) {
      return "<?xml version=\"1.0\"?>\n"
          + new XmlMapper()
              .writerWithDefaultPrettyPrinter()
              .withRootName("opencv_storage")
              .writeValueAsString(forXml(root));
    }
    return "%YAML:1.0\n"
        + YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .build()
            .writeValueAsString(root);
  }

  /** OpenCV names each item of a sequence {@code _}, and wants strings quoted and fully escaped. */
  private static JsonNode forXml(JsonNode node) {
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    if (node.isArray()) {
      node.forEach(item -> copy.withArrayProperty("_").add(forXml(item)));
    } else if (node.isObject()) {
      node.forEachEntry((key, value) -> copy.set(key, forXml(value)));
    } else {
      return node.isTextual() ? copy.rawValueNode(new RawValue(quoted(node.asText()))) : node;
    }
    return copy;
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("&", "&amp;")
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

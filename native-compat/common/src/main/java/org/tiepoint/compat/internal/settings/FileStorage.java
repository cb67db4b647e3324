package org.tiepoint.compat.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.xml.XmlFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.tiepoint.internal.Internals;
import org.yaml.snakeyaml.LoaderOptions;

/**
 * Parses any file of OpenCV's FileStorage: YAML, XML or JSON, plain or gzipped, told apart by
 * content. In XML every leaf is one string, attributes are fields, and {@code <_>} items make an
 * array. YAML's {@code .Inf} and {@code .Nan} are strings.
 */
public final class FileStorage {
  private static final int MAX_DEPTH = 64;

  /** The text is held a few times over while it is parsed, and then there is the tree. */
  private static final int MAX_BYTES =
      (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);

  private static final long MAX_TOKENS = Runtime.getRuntime().maxMemory() / 64;

  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxStringLength(MAX_BYTES).maxTokenCount(MAX_TOKENS).build();

  /** A quoted string, or a key with no space after its colon, as OpenCV allows. */
  private static final Pattern TIGHT_KEY =
      Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|(?<=[\\s{,])[A-Za-z_]\\w*+(:)(?=\\S)");

  /** Descriptors are mostly whole numbers below 256; sharing their nodes saves most of the tree. */
  private static final JsonNode[] SMALL_INTS =
      IntStream.range(0, 256).mapToObj(IntNode::valueOf).toArray(JsonNode[]::new);

  private static final JsonNode[] SMALL_DOUBLES =
      IntStream.range(0, 256).mapToObj(DoubleNode::valueOf).toArray(JsonNode[]::new);

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private FileStorage() {}

  /** The top-level map of a file. */
  public static JsonNode read(Path file) {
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
  public static JsonNode parse(byte[] content, String name) {
    try {
      String text = new String(unpacked(content, name), UTF_8).replace("\uFEFF", "");
      if (text.isBlank()) {
        throw new IOException("it is empty");
      }
      if (text.indexOf('\0') >= 0) {
        throw new IOException("it is not YAML, XML or JSON text in UTF-8");
      }
      try (JsonParser parser = parser(text)) {
        return documents(parser);
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String line = at == null || at.getLineNr() < 1 ? "" : "line " + at.getLineNr() + ": ";
      throw failure(name, line + e.getOriginalMessage().strip(), e);
    } catch (IOException e) {
      throw failure(name, e.getMessage() == null ? "it is cut short" : e.getMessage(), e);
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

  private static byte[] readAll(InputStream in, String name) throws IOException {
    byte[] content = in.readNBytes(MAX_BYTES);
    if (in.read() >= 0) {
      throw tooLarge(name);
    }
    return content;
  }

  private static JsonParser parser(String text) throws IOException {
    String start = text.stripLeading();
    if (start.startsWith("<")) {
      // This factory reads no DTD and no external entity.
      return XmlFactory.builder().streamReadConstraints(LIMITS).build().createParser(start);
    }
    if (start.startsWith("{") || start.startsWith("/")) {
      return JsonFactory.builder()
          .streamReadConstraints(LIMITS)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
          .build()
          .createParser(text);
    }
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    return YAMLFactory.builder()
        .streamReadConstraints(LIMITS)
        .loaderOptions(options)
        .build()
        .createParser(standardYaml(text));
  }

  /**
   * Turns OpenCV's {@code %YAML:1.0} line into a comment, spaces out {@code key:value} and drops
   * the backslash before an apostrophe.
   */
  private static String standardYaml(String text) {
    return TIGHT_KEY
        .matcher(text.replaceFirst("(?m)^%YAML", "#"))
        .replaceAll(
            found ->
                found.group(1) != null
                    ? "$0 "
                    : Matcher.quoteReplacement(
                        found.group().replaceAll("(\\\\\\\\)|\\\\(?=')", "$1")));
  }

  /** Appending to a YAML file adds a document; OpenCV looks a key up in all of them. */
  private static JsonNode documents(JsonParser parser) throws IOException {
    ObjectNode root = NODES.objectNode();
    while (parser.nextToken() != null) {
      JsonNode document = value(parser, 0);
      if (document instanceof ObjectNode map) {
        root.setAll(map);
      } else if (document.isArray() || !(document.isNull() || document.asText().isBlank())) {
        throw new IOException("it is not an OpenCV YAML, XML or JSON file: it holds no keys");
      }
    }
    return root;
  }

  private static JsonNode value(JsonParser parser, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "it is cut short");
    }
    if (depth > MAX_DEPTH) {
      throw new JsonParseException(parser, "it nests beyond the limit of " + MAX_DEPTH + " levels");
    }
    return switch (token) {
      case START_OBJECT -> map(parser, depth);
      case START_ARRAY -> {
        ArrayNode items = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser, depth + 1));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> NODES.textNode(parser.getText());
    };
  }

  private static JsonNode map(JsonParser parser, int depth) throws IOException {
    ObjectNode fields = NODES.objectNode();
    ArrayNode items = NODES.arrayNode();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (fields.has(key)) {
        throw new JsonParseException(parser, "'" + key + "' is given twice");
      }
      parser.nextToken();
      if (key.equals("_")) {
        items.add(value(parser, depth + 1));
      } else {
        fields.set(key, value(parser, depth + 1));
      }
    }
    return items.isEmpty() ? fields : items;
  }

  private static JsonNode number(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (Character.isLetter(text.charAt(text.length() - 1)) && text.contains(".")) {
      return NODES.textNode(text);
    }
    double value = parser.getDoubleValue();
    boolean small = value >= 0 && value < SMALL_INTS.length && value == (int) value;
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT && value == (int) value) {
      return small ? SMALL_INTS[(int) value] : IntNode.valueOf((int) value);
    }
    return small ? SMALL_DOUBLES[(int) value] : DoubleNode.valueOf(value);
  }

  private static IllegalArgumentException tooLarge(String name) {
    return new IllegalArgumentException(
        "cannot read "
            + name
            + ": it is beyond the limit of "
            + MAX_BYTES
            + " bytes of text (1 GiB, or an eighth of the heap)");
  }

  private static IllegalArgumentException failure(String name, String reason, IOException cause) {
    return new IllegalArgumentException("cannot read " + name + ": " + reason, cause);
  }
}

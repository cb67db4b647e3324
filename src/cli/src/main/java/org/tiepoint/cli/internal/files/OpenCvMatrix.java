package org.tiepoint.cli.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A matrix as OpenCV's FileStorage writes it: a map of rows, cols, dt and data. */
final class OpenCvMatrix {
  private static final Set<String> TYPES = Set.of("u", "c", "w", "s", "i", "f", "d", "h");
  private static final Pattern WORD = Pattern.compile("\\S+");

  private OpenCvMatrix() {}

  /** Reads the matrix of this name or, given no name, the only one. */
  static Matrix parse(JsonNode root, @Nullable String name) throws IOException {
    Map<String, JsonNode> matrices = new LinkedHashMap<>();
    collect(root, "", matrices);
    if (matrices.isEmpty()) {
      throw new IOException("it holds no OpenCV matrix (a map of rows, cols, dt and data)");
    } else if (name == null && matrices.size() == 1) {
      return matrix(matrices.values().iterator().next());
    }
    JsonNode named = matrices.get(name);
    if (named == null) {
      throw new OptionNeeded("choose one of its matrices with --matrix: " + matrices.keySet());
    }
    return matrix(named);
  }

  private static void collect(JsonNode node, String path, Map<String, JsonNode> matrices) {
    String prefix = path.isEmpty() ? "" : path + "/";
    if (node.has("dt") && node.has("data")) {
      matrices.put(path, node);
    } else if (node.isObject()) {
      node.properties()
          .forEach(field -> collect(field.getValue(), prefix + field.getKey(), matrices));
    } else {
      for (int i = 0; i < node.size(); i++) {
        collect(node.get(i), prefix + i, matrices);
      }
    }
  }

  private static Matrix matrix(JsonNode node) throws IOException {
    String type = node.path("dt").asText().strip();
    if (!TYPES.contains(type)) {
      throw new IOException("its dt is '" + type + "', but descriptors have one channel, f or u");
    }
    int rows = side(node, "rows");
    int width = side(node, "cols");
    JsonNode data = node.path("data");
    Stream<String> words =
        data.isArray()
            ? data.valueStream().map(JsonNode::asText)
            : WORD.matcher(data.asText("")).results().map(MatchResult::group);
    double[] values = words.mapToDouble(OpenCvMatrix::number).toArray();
    if (values.length != (long) rows * width) {
      throw new IOException(
          "its matrix is " + rows + " x " + width + ", but has " + values.length + " values");
    }
    boolean ofBytes = type.equals("u");
    for (double value : values) {
      if (ofBytes && value != ((int) value & 0xFF)) {
        throw new IOException("its dt is u, for whole numbers 0 to 255, but it holds " + value);
      }
    }
    return Matrix.of(rows, width, ofBytes, (row, column) -> (float) values[row * width + column]);
  }

  private static int side(JsonNode node, String key) throws IOException {
    String text = node.path(key).asText().strip();
    if (!text.matches("\\d{1,9}(\\.0*)?")) {
      throw new IOException("its matrix needs a whole number for " + key + ", not '" + text + "'");
    }
    return (int) number(text);
  }

  private static double number(String word) {
    try {
      return switch (word.toLowerCase(Locale.ROOT)) {
        case ".nan" -> Double.NaN;
        case ".inf", "+.inf" -> Double.POSITIVE_INFINITY;
        case "-.inf" -> Double.NEGATIVE_INFINITY;
        default -> new BigDecimal(word).doubleValue();
      };
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          String.format(
              "its matrix holds '%.20s', which is not a number (Base64 data is not read)", word),
          e);
    }
  }
}

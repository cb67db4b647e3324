package org.tiepoint.cli.internal.files;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.storage.Node;

/** A matrix as OpenCV's FileStorage writes it: a map of rows, cols, dt and data. */
final class OpenCvMatrix {
  private static final Set<String> TYPES = Set.of("u", "c", "w", "s", "i", "f", "d", "h");
  private static final Pattern WORD = Pattern.compile("\\S+");

  private static final int KEYPOINT_FIELDS = 7;

  private OpenCvMatrix() {}

  /** Reads the matrix of this name or, given no name, the only one. */
  static Matrix parse(Node root, @Nullable String name) throws IOException {
    Map<String, Node> matrices = new LinkedHashMap<>();
    collect(root, "", matrices);
    if (matrices.isEmpty()) {
      throw new IOException("it holds no OpenCV matrix (a map of rows, cols, dt and data)");
    } else if (name == null && matrices.size() == 1) {
      return matrix(matrices.values().iterator().next());
    }
    Node named = matrices.get(name);
    if (named == null) {
      throw new OptionNeeded("choose one of its matrices with --matrix: " + matrices.keySet());
    }
    return matrix(named);
  }

  /** Reads a vector of KeyPoint, which is a list of seven numbers each, or else the only matrix. */
  static Matrix parseKeypoints(Node root) throws IOException {
    List<List<Node>> lists =
        root.fields().values().stream()
            .map(Node::items)
            .filter(items -> !items.isEmpty() && words(items.get(0)).count() == KEYPOINT_FIELDS)
            .toList();
    Map<String, Node> matrices = new LinkedHashMap<>();
    collect(root, "", matrices);
    if (lists.size() > 1 || (lists.isEmpty() && matrices.size() > 1)) {
      throw new IOException("it must hold one list of keypoints, or one matrix, but has several");
    } else if (lists.isEmpty()) {
      return parse(root, null);
    }
    double[] values =
        lists.get(0).stream()
            .flatMap(OpenCvMatrix::words)
            .mapToDouble(OpenCvMatrix::number)
            .toArray();
    if (values.length != KEYPOINT_FIELDS * lists.get(0).size()) {
      throw new IOException("one of its keypoints does not have seven values");
    }
    return Matrix.of(
        lists.get(0).size(),
        KEYPOINT_FIELDS,
        false,
        (row, column) -> (float) values[KEYPOINT_FIELDS * row + column]);
  }

  /** XML has numbers as text, where the other formats have a list. */
  private static Stream<String> words(Node node) {
    return node.isSequence()
        ? node.items().stream().map(Node::text)
        : WORD.matcher(node.text()).results().map(MatchResult::group);
  }

  private static void collect(Node node, String path, Map<String, Node> matrices) {
    String prefix = path.isEmpty() ? "" : path + "/";
    if (node.has("dt") && node.has("data")) {
      matrices.put(path, node);
    } else if (node.isMap()) {
      node.fields().forEach((key, field) -> collect(field, prefix + key, matrices));
    } else {
      List<Node> items = node.items();
      for (int i = 0; i < items.size(); i++) {
        collect(items.get(i), prefix + i, matrices);
      }
    }
  }

  private static Matrix matrix(Node node) throws IOException {
    String type = node.get("dt").text().strip();
    if (!TYPES.contains(type)) {
      throw new IOException("its dt is '" + type + "', but descriptors have one channel, f or u");
    }
    int rows = side(node, "rows");
    int width = side(node, "cols");
    double[] values = words(node.get("data")).mapToDouble(OpenCvMatrix::number).toArray();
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

  private static int side(Node node, String key) throws IOException {
    String text = node.get(key).text().strip();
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

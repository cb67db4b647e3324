package org.tiepoint.cli.internal.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.storage.Node;

/** A matrix as OpenCV's FileStorage writes it: a map of rows, cols, dt and data. */
final class OpenCvMatrix {
  private static final Pattern TYPE = Pattern.compile("[1-9]?[ucwsifdh]");
  private static final Pattern WORD = Pattern.compile("\\S+");

  private static final int KEYPOINT_FIELDS = 7;

  private OpenCvMatrix() {}

  /** Returns the given name of a matrix, or else that of the only one, or a usual one. */
  static String choose(Node root, @Nullable String name) throws IOException {
    Set<String> names = matrices(root).keySet();
    if (names.isEmpty()) {
      throw new IOException("it holds no OpenCV matrix (a map of rows, cols, dt and data)");
    }
    return ArrayNames.choose(names, name, ArrayNames.DESCRIPTORS)
        .orElseThrow(() -> new OptionNeeded("choose one of its matrices with --matrix: " + names));
  }

  static Matrix parse(Node root, String name) throws IOException {
    return matrix(requireNonNull(matrices(root).get(name)), 1);
  }

  /** The keypoints that go with a matrix: those named after it, or else the only list of them. */
  static Optional<Matrix> keypointsBeside(Node root, String descriptors) throws IOException {
    Map<String, Node> lists = keypointLists(root), all = matrices(root);
    all.putAll(lists);
    Optional<String> name = ArrayNames.keypointsBeside(descriptors, all.keySet());
    if (name.isEmpty() && lists.size() == 1 && all.size() == 2) {
      name = lists.keySet().stream().findFirst();
    }
    return name.isEmpty()
        ? Optional.empty()
        : Optional.of(keypoints(requireNonNull(all.get(name.get()))));
  }

  /** Reads a vector of KeyPoint or else a matrix: the only one, or that of a usual name. */
  static Matrix parseKeypoints(Node root) throws IOException {
    Map<String, Node> lists = keypointLists(root);
    Map<String, Node> candidates = lists.isEmpty() ? matrices(root) : lists;
    Optional<String> name = ArrayNames.choose(candidates.keySet(), null, ArrayNames.KEYPOINTS);
    if (name.isEmpty()) {
      throw new IOException(
          "it must hold one list of keypoints, or one matrix, but has "
              + (candidates.isEmpty() ? "none" : "several"));
    }
    return keypoints(requireNonNull(candidates.get(name.get())));
  }

  /** OpenCV writes seven numbers for each keypoint; before 3.3 it wrote all in one list. */
  private static Map<String, Node> keypointLists(Node root) {
    Map<String, Node> lists = new LinkedHashMap<>();
    root.fields()
        .forEach(
            (name, field) -> {
              boolean nested =
                  !field.items().isEmpty()
                      && words(field.items().get(0)).count() == KEYPOINT_FIELDS;
              if (nested
                  || (!field.isMap()
                      && ArrayNames.isOfKeypoints(name)
                      && words(field).count() % KEYPOINT_FIELDS == 0)) {
                lists.put(name, field);
              }
            });
    return lists;
  }

  private static Matrix keypoints(Node node) throws IOException {
    if (node.isMap()) {
      return matrix(node, KEYPOINT_FIELDS);
    }
    double[] values =
        (node.isSequence() ? node.items().stream() : Stream.of(node))
            .flatMap(OpenCvMatrix::words)
            .mapToDouble(OpenCvMatrix::number)
            .toArray();
    if (values.length % KEYPOINT_FIELDS != 0) {
      throw new IOException("one of its keypoints does not have seven values");
    }
    return Matrix.of(
        values.length / KEYPOINT_FIELDS,
        KEYPOINT_FIELDS,
        Matrix.Storage.FLOATS,
        (row, column) -> (float) values[KEYPOINT_FIELDS * row + column]);
  }

  private static Map<String, Node> matrices(Node root) {
    Map<String, Node> matrices = new LinkedHashMap<>();
    collect(root, "", matrices);
    return matrices;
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

  /** A matrix of several channels, such as one of points, has a row for each element. */
  private static Matrix matrix(Node node, int mostChannels) throws IOException {
    String type = node.get("dt").text().strip();
    boolean known = TYPE.matcher(type).matches();
    int channels = known && type.length() > 1 ? type.charAt(0) - '0' : 1;
    if (!known || channels > mostChannels) {
      throw new IOException("its dt is '" + type + "', but descriptors have one channel, f or u");
    }
    long rows = channels == 1 ? side(node, "rows") : (long) side(node, "rows") * side(node, "cols");
    int width = channels == 1 ? side(node, "cols") : channels;
    double[] values = words(node.get("data")).mapToDouble(OpenCvMatrix::number).toArray();
    if (values.length != rows * width) {
      throw new IOException(
          "its matrix is " + rows + " x " + width + ", but has " + values.length + " values");
    }
    boolean ofBytes = type.equals("u");
    for (double value : values) {
      if (ofBytes && value != ((int) value & 0xFF)) {
        throw new IOException("its dt is u, for whole numbers 0 to 255, but it holds " + value);
      }
    }
    Matrix.Storage storage =
        switch (type) {
          case "u" -> Matrix.Storage.BYTES;
          case "c" -> Matrix.Storage.SIGNED_BYTES;
          case "w", "s", "i" -> Matrix.Storage.INTEGERS;
          default -> Matrix.Storage.FLOATS;
        };
    return Matrix.of(rows, width, storage, (row, column) -> (float) values[row * width + column]);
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

package org.tiepoint.compat.internal.settings;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.tiepoint.compat.internal.storage.Node;

/**
 * One item of a settings file.
 *
 * @param sequence {@code indexParams} or {@code searchParams}
 * @param type OpenCV 4's code for the type of the value
 * @param value a String, a Double for the two real types, or else an Integer
 */
public record Parameter(String sequence, String name, int type, Object value) {
  static final String INDEX = "indexParams";
  static final String SEARCH = "searchParams";

  static final int INT = 4;
  static final int FLOAT = 5;
  static final int DOUBLE = 6;
  static final int STRING = 7;
  static final int BOOLEAN = 8;
  static final int ALGORITHM = 9;
  private static final int OLD_BOOLEAN = 15;
  private static final int OLD_ALGORITHM = 23;

  /** OpenCV writes this type for a value that it cannot store, and skips it on reading. */
  private static final int LOST = -1;

  static Optional<Parameter> parse(String sequence, Node item) {
    String name = text(item, "name", "an item of " + sequence);
    int type = currentCode(whole(text(item, "type", name), "the type of " + name), name);
    if (type == LOST) {
      return Optional.empty();
    }
    String text = text(item, "value", name);
    Object value =
        switch (type) {
          case STRING -> text;
          case FLOAT, DOUBLE -> real(text, name, type);
          case BOOLEAN -> text.equals("true") ? 1 : text.equals("false") ? 0 : whole(text, name);
          default -> whole(text, name);
        };
    return Optional.of(new Parameter(sequence, name, type, value));
  }

  /** The shortest decimal of the nearest float: 0.8 for OpenCV's 0.80000001192092896. */
  static double asFloat(double value) {
    return Double.parseDouble(Float.toString((float) value));
  }

  String key() {
    return sequence + "/" + name;
  }

  double number() {
    return value instanceof Number number
        ? number.doubleValue()
        : real(value.toString(), name, DOUBLE);
  }

  Map<String, Object> toItem() {
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("name", name);
    item.put("type", type);
    item.put("value", value);
    return item;
  }

  private static int currentCode(int type, String name) {
    return switch (type) {
      case 0, 1, 2, 3, INT -> INT;
      case OLD_BOOLEAN -> BOOLEAN;
      case OLD_ALGORITHM -> ALGORITHM;
      case LOST, FLOAT, DOUBLE, STRING, BOOLEAN, ALGORITHM -> type;
      default ->
          throw new IllegalArgumentException(
              name + " has the unknown type " + type + "; use 4 for an integer or 5 for a float");
    };
  }

  private static String text(Node item, String field, String owner) {
    Node node = item.get(field);
    if (!node.isScalar()) {
      throw new IllegalArgumentException(owner + " needs a single '" + field + "'");
    }
    // In XML the quotes around a string are part of the text.
    String text = node.text().trim();
    boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
    return quoted ? text.substring(1, text.length() - 1) : text;
  }

  private static int whole(String text, String name) {
    double value = real(text, name, DOUBLE);
    if (value != (int) value) {
      throw new IllegalArgumentException(name + " must be a 32-bit whole number, but is " + text);
    }
    return (int) value;
  }

  private static double real(String text, String name, int type) {
    try {
      double value = new BigDecimal(text).doubleValue();
      value = type == FLOAT ? asFloat(value) : value;
      if (Double.isInfinite(value)) {
        throw new IllegalArgumentException(name + " is too large: " + text);
      }
      return value;
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(name + " must be a number, but is '" + text + "'", e);
    }
  }
}

package org.tiepoint.compat.internal.storage;

import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A part of a file. Asking it for what it does not have gives something empty.
 *
 * @param value a Map from Strings or a List, both of such values; a String, Integer, Double or null
 */
public record Node(@Nullable Object value) {
  public boolean isMap() {
    return value instanceof Map;
  }

  public boolean isSequence() {
    return value instanceof List;
  }

  public boolean isScalar() {
    return value != null && !isMap() && !isSequence();
  }

  /** Whether there is no field, no item, and no text but white space. */
  public boolean isEmpty() {
    return value instanceof Map<?, ?> map
        ? map.isEmpty()
        : items().isEmpty() && text().trim().isEmpty();
  }

  public String text() {
    return isScalar() ? String.valueOf(value) : "";
  }

  public boolean has(String key) {
    return value instanceof Map<?, ?> map && map.containsKey(key);
  }

  public Node get(String key) {
    return new Node(value instanceof Map<?, ?> map ? map.get(key) : null);
  }

  public Map<String, Node> fields() {
    Map<String, Node> fields = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, field) -> fields.put(String.valueOf(key), new Node(field)));
    }
    return fields;
  }

  /** A view, as a matrix may have millions of items. */
  public List<Node> items() {
    List<?> items = value instanceof List<?> list ? list : List.of();
    return new AbstractList<>() {
      @Override
      public Node get(int index) {
        return new Node(items.get(index));
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }
}

package org.tiepoint.compat.internal.storage;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the tree of a file from a parser's events, and keeps the limits for every syntax. */
final class TreeBuilder {
  private static final int MAX_DEPTH = 64;
  private static final long MAX_ENTRIES = Runtime.getRuntime().maxMemory() / 64;

  /** The key of each item of a sequence that is written as a map, as in XML. */
  static final String ITEM = "_";

  /** A map or sequence that has not ended yet. */
  private static final class Open {
    final boolean isMap;
    final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    final List<@Nullable Object> items = new ArrayList<>();
    @Nullable String key;

    Open(boolean isMap) {
      this.isMap = isMap;
    }
  }

  private final Map<Object, @Nullable Object> root = new LinkedHashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private long entries;

  Node root() {
    return new Node(root);
  }

  boolean wantsKey() {
    return !open.isEmpty() && open.getLast().isMap && open.getLast().key == null;
  }

  void key(String key) throws IOException {
    count();
    if (open.getLast().fields.containsKey(key)) {
      throw new IOException("'" + key + "' is given twice");
    }
    open.getLast().key = key;
  }

  void start(boolean isMap) throws IOException {
    if (wantsKey()) {
      throw new IOException("a key must be a name, not a map or a sequence");
    }
    count();
    open.addLast(new Open(isMap));
  }

  void end() throws IOException {
    Open ended = open.removeLast();
    attach(ended.isMap && ended.items.isEmpty() ? ended.fields : ended.items);
  }

  void scalar(@Nullable Object value) throws IOException {
    count();
    attach(value);
  }

  private void attach(@Nullable Object value) throws IOException {
    Open parent = open.peekLast();
    if (parent == null) {
      document(value);
    } else if (parent.key == null || parent.key.equals(ITEM)) {
      parent.items.add(value);
      parent.key = null;
    } else {
      parent.fields.put(parent.key, value);
      parent.key = null;
    }
  }

  /** Appending to a YAML file adds a document; OpenCV looks a key up in all of them. */
  private void document(@Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      root.putAll(fields);
    } else if (value instanceof List || !new Node(value).isEmpty()) {
      throw new IOException("it is not an OpenCV YAML, XML or JSON file: it holds no keys");
    }
  }

  private void count() throws IOException {
    if (open.size() > MAX_DEPTH) {
      throw new IOException("it nests beyond the limit of " + MAX_DEPTH + " levels");
    } else if (++entries > MAX_ENTRIES) {
      throw new IOException(
          "it is beyond the limit of "
              + MAX_ENTRIES
              + " keys and values (one per 64 bytes of heap)");
    }
  }
}

package org.tiepoint.compat.internal.settings;

import static java.util.Objects.requireNonNull;
import static org.tiepoint.compat.internal.settings.Parameter.BOOLEAN;
import static org.tiepoint.compat.internal.settings.Parameter.FLOAT;
import static org.tiepoint.compat.internal.settings.Parameter.INDEX;
import static org.tiepoint.compat.internal.settings.Parameter.SEARCH;
import static org.tiepoint.compat.internal.settings.Parameter.STRING;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.storage.FileStorage;
import org.tiepoint.compat.internal.storage.FileStorageWriter;
import org.tiepoint.compat.internal.storage.Node;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;

/** Reads and writes the parameter files of OpenCV's matchers; see docs/settings-files.md. */
public final class SettingsFile {
  private static final String SPEC = "tiepoint_spec";
  private static final String CROSS_CHECK = "tiepoint_cross_check";
  private static final int FORMAT = 3;

  /** OpenCV writes these in every file. Tiepoint has no use for them. */
  private static final List<Parameter> USUAL =
      List.of(
          new Parameter(SEARCH, "eps", FLOAT, 0.0),
          new Parameter(SEARCH, "explore_all_trees", BOOLEAN, 0),
          new Parameter(SEARCH, "sorted", BOOLEAN, 1));

  private SettingsFile() {}

  /** The current settings with those of the file merged in. */
  public static Settings read(Path file, Settings current) {
    return read(FileStorage.read(file), file.toString(), current);
  }

  /** The same for a parsed file, which errors call by this name. */
  public static Settings read(Node root, String name, Settings current) {
    if (root.isEmpty()
        || (root.fields().size() == 1
            && root.has("my_object")
            && root.get("my_object").isEmpty())) {
      return current;
    }
    try {
      return merge(parameters(matcherNode(root)), current);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Writes in the syntax that the extension names, at the top level or under one key. */
  public static void write(Path file, Settings settings, @Nullable String nestUnder) {
    Node tree = toTree(settings);
    FileStorageWriter.write(
        file, nestUnder == null ? tree : new Node(Map.of(nestUnder, requireNonNull(tree.value()))));
  }

  /** What {@link #write} writes, as maps, sequences, ints, doubles and strings. */
  public static Node toTree(Settings settings) {
    Map<String, Parameter> sorted = byKey(USUAL);
    sorted.putAll(byKey(settings.unknown()));
    sorted.putAll(byKey(Flann.parameters(settings.spec())));
    sorted.putAll(
        byKey(
            List.of(
                new Parameter(INDEX, SPEC, STRING, settings.spec().toString()),
                new Parameter(INDEX, CROSS_CHECK, BOOLEAN, settings.crossCheck() ? 1 : 0))));
    Map<String, Object> root = new LinkedHashMap<>();
    root.put("format", FORMAT);
    for (String sequence : List.of(INDEX, SEARCH)) {
      List<Object> items = new ArrayList<>();
      for (Parameter parameter : sorted.values()) {
        if (parameter.sequence().equals(sequence)) {
          items.add(parameter.toItem());
        }
      }
      root.put(sequence, items);
    }
    return new Node(root);
  }

  private static Settings merge(List<Parameter> parameters, Settings current) {
    IndexSpec stored = null;
    boolean crossCheck = current.crossCheck();
    List<Parameter> standard = new ArrayList<>();
    Map<String, Parameter> unknown = byKey(current.unknown());
    for (Parameter parameter : parameters) {
      if (parameter.name().equals(SPEC)) {
        stored = Internals.storedSpec(parameter.value().toString());
      } else if (parameter.name().equals(CROSS_CHECK)) {
        crossCheck = parameter.number() != 0;
      } else if (Flann.knows(parameter)) {
        standard.add(parameter);
      } else {
        unknown.put(parameter.key(), parameter);
      }
    }
    unknown.values().removeAll(USUAL);
    IndexSpec spec = Flann.spec(standard, stored == null ? current.spec() : stored, stored != null);
    return new Settings(spec, crossCheck, List.copyOf(unknown.values()));
  }

  /** The root, or the one entry that holds a matcher, as after {@code save}. */
  private static Node matcherNode(Node root) {
    if (root.has(INDEX) || root.has(SEARCH)) {
      return root;
    }
    List<Node> matchers = new ArrayList<>(root.fields().values());
    matchers.removeIf(child -> !child.has(INDEX));
    if (matchers.size() > 1) {
      throw new IllegalArgumentException(
          "it holds the settings of " + matchers.size() + " matchers; keep one");
    }
    return matchers.isEmpty() ? root : matchers.get(0);
  }

  private static List<Parameter> parameters(Node matcher) {
    List<Parameter> parameters = new ArrayList<>();
    for (String sequence : List.of(INDEX, SEARCH)) {
      Node items = matcher.get(sequence);
      if (!matcher.has(sequence)) {
        throw new IllegalArgumentException(
            sequence + " is missing; the file is cut short or holds no matcher settings");
      }
      if (!items.isSequence() && !items.isEmpty()) {
        throw new IllegalArgumentException(
            sequence + " must be a sequence of items with a name, a type and a value");
      }
      items.items().forEach(item -> Parameter.parse(sequence, item).ifPresent(parameters::add));
    }
    return parameters;
  }

  private static Map<String, Parameter> byKey(List<Parameter> parameters) {
    Map<String, Parameter> sorted = new TreeMap<>();
    parameters.forEach(parameter -> sorted.put(parameter.key(), parameter));
    return sorted;
  }
}

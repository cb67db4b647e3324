package org.tiepoint.javacpp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileStorage;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.StringVector;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.MatcherDelegate;
import org.tiepoint.compat.internal.settings.SettingsFile;

/** Settings to and from a {@code FileStorage} that the caller has open. */
final class Storage {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Settings lie at most this deep, under a name; anything deeper is someone else's data. */
  private static final int DEPTH = 4;

  private Storage() {}

  static void read(MatcherDelegate<Mat> delegate, FileNode node) {
    delegate.read(
        current -> {
          if (!node.isMap()) {
            throw new IllegalArgumentException("the FileNode holds no matcher settings");
          }
          return SettingsFile.read(tree(node, DEPTH), "the FileNode", current);
        });
  }

  private static JsonNode tree(FileNode node, int depth) {
    if (node.isMap() && depth > 0) {
      ObjectNode map = NODES.objectNode();
      try (StringVector keys = node.keys()) {
        for (BytePointer key : keys.get()) {
          map.set(JavaCppBinding.text(key), tree(node.get(key), depth - 1));
        }
      }
      return map;
    } else if (node.isSeq() && depth > 0) {
      ArrayNode items = NODES.arrayNode();
      for (int i = 0; i < node.size() && node.at(i).isMap(); i++) {
        items.add(tree(node.at(i), depth - 1));
      }
      return items;
    } else if (node.isString()) {
      return NODES.textNode(JavaCppBinding.text(node.string()));
    }
    return node.isInt()
        ? NODES.numberNode((long) node.real())
        : node.isReal() ? NODES.numberNode(node.real()) : NODES.nullNode();
  }

  static void write(MatcherDelegate<Mat> delegate, FileStorage storage, @Nullable String name) {
    if (!storage.isOpened()) {
      throw new RuntimeException("the FileStorage is not open");
    }
    JsonNode settings = SettingsFile.toTree(delegate.settings());
    if (name == null || name.isEmpty()) {
      settings.properties().forEach(entry -> write(storage, entry.getKey(), entry.getValue()));
    } else {
      write(storage, name, settings);
    }
  }

  private static void write(FileStorage storage, String name, JsonNode node) {
    if (node.isContainerNode()) {
      storage.startWriteStruct(name, node.isArray() ? FileNode.SEQ : FileNode.MAP);
      if (node.isArray()) {
        node.forEach(item -> write(storage, "", item));
      } else {
        node.properties().forEach(entry -> write(storage, entry.getKey(), entry.getValue()));
      }
      storage.endWriteStruct();
    } else if (node.isIntegralNumber()) {
      storage.write(name, node.intValue());
    } else if (node.isNumber()) {
      storage.write(name, node.doubleValue());
    } else {
      storage.write(name, node.asText());
    }
  }
}

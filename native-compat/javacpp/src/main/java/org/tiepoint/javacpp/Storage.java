package org.tiepoint.javacpp;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileStorage;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.StringVector;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.MatcherDelegate;
import org.tiepoint.compat.internal.settings.SettingsFile;
import org.tiepoint.compat.internal.storage.Node;

/** Settings to and from a {@code FileStorage} that the caller has open. */
final class Storage {
  /** Settings lie at most this deep, under a name; anything deeper is someone else's data. */
  private static final int DEPTH = 4;

  private Storage() {}

  static void read(MatcherDelegate<Mat> delegate, FileNode node) {
    delegate.read(
        current -> {
          if (!node.isMap()) {
            throw new IllegalArgumentException("the FileNode holds no matcher settings");
          }
          return SettingsFile.read(new Node(tree(node, DEPTH)), "the FileNode", current);
        });
  }

  private static @Nullable Object tree(FileNode node, int depth) {
    if (node.isMap() && depth > 0) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      try (StringVector keys = node.keys()) {
        for (BytePointer key : keys.get()) {
          map.put(JavaCppBinding.text(key), tree(node.get(key), depth - 1));
        }
      }
      return map;
    } else if (node.isSeq() && depth > 0) {
      List<@Nullable Object> items = new ArrayList<>();
      for (int i = 0; i < node.size() && node.at(i).isMap(); i++) {
        items.add(tree(node.at(i), depth - 1));
      }
      return items;
    } else if (node.isString()) {
      return JavaCppBinding.text(node.string());
    } else if (node.isInt() && node.real() == (int) node.real()) {
      return (int) node.real();
    }
    return node.isInt() || node.isReal() ? Double.valueOf(node.real()) : null;
  }

  static void write(MatcherDelegate<Mat> delegate, FileStorage storage, @Nullable String name) {
    if (!storage.isOpened()) {
      throw new RuntimeException("the FileStorage is not open");
    }
    Node settings = SettingsFile.toTree(delegate.settings());
    if (name == null || name.isEmpty()) {
      settings.fields().forEach((key, field) -> write(storage, key, field));
    } else {
      write(storage, name, settings);
    }
  }

  private static void write(FileStorage storage, String name, Node node) {
    if (node.value() instanceof Integer whole) {
      storage.write(name, whole.intValue());
    } else if (node.value() instanceof Double real) {
      storage.write(name, real.doubleValue());
    } else if (node.isScalar()) {
      storage.write(name, node.text());
    } else {
      storage.startWriteStruct(name, node.isSequence() ? FileNode.SEQ : FileNode.MAP);
      node.items().forEach(item -> write(storage, "", item));
      node.fields().forEach((key, field) -> write(storage, key, field));
      storage.endWriteStruct();
    }
  }
}

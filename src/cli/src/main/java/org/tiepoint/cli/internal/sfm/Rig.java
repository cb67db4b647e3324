package org.tiepoint.cli.internal.sfm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.match.ImagePair;

/** Pairs the images of a rig, whose cameras take a frame together. */
final class Rig {
  private Rig() {}

  /**
   * Expands pairs as COLMAP does by default: an image is paired with the others of its frame, and
   * with the whole frame of each partner.
   *
   * @param frameOf by image, for those that belong to a frame
   */
  static Iterable<ImagePair> expanded(Iterable<ImagePair> pairs, Map<Integer, Long> frameOf) {
    Map<Long, List<Integer>> frames = new HashMap<>();
    frameOf.forEach(
        (image, frame) -> frames.computeIfAbsent(frame, f -> new ArrayList<>()).add(image));
    if (frames.size() == frameOf.size()) {
      return pairs;
    }
    Set<ImagePair> all =
        new TreeSet<>(Comparator.comparingInt(ImagePair::query).thenComparingInt(ImagePair::train));
    BiConsumer<Integer, Integer> withFrameOf =
        (image, partner) -> {
          for (int other : frames.getOrDefault(frameOf.get(partner), List.of(partner))) {
            if (other != image) {
              all.add(new ImagePair(Math.min(image, other), Math.max(image, other)));
            }
          }
        };
    frameOf.keySet().forEach(image -> withFrameOf.accept(image, image));
    pairs.forEach(pair -> withFrameOf.accept(pair.query(), pair.train()));
    return all;
  }

  /**
   * Groups images whose cameras have a folder each. Those of one file name are one frame, as in
   * COLMAP, so a camera may miss some. Where no two cameras share a name, each must have every
   * frame, and the order of their names decides.
   *
   * @return the numbers of the images, frame by frame
   */
  static List<List<Integer>> frames(List<String> names) {
    Map<String, List<Integer>> byName = new TreeMap<>(Folders.NATURAL);
    Map<String, Map<String, Integer>> byCamera = new HashMap<>();
    for (int image = 0; image < names.size(); image++) {
      String name = names.get(image);
      int start = name.lastIndexOf('/') + 1;
      String file = name.substring(start);
      byName.computeIfAbsent(file.replaceFirst("\\.[^.]*$", ""), f -> new ArrayList<>()).add(image);
      byCamera
          .computeIfAbsent(name.substring(0, start), c -> new TreeMap<>(Folders.NATURAL))
          .put(file, image);
    }
    if (byCamera.size() < 2) {
      throw new IllegalArgumentException(
          "--rig needs a subfolder for each camera, but all images are in one folder");
    } else if (byName.size() < names.size()) {
      return List.copyOf(byName.values());
    }
    List<List<Integer>> cameras =
        byCamera.values().stream().map(files -> List.copyOf(files.values())).toList();
    int frames = cameras.get(0).size();
    if (cameras.stream().anyMatch(camera -> camera.size() != frames)) {
      throw new IllegalArgumentException(
          "--rig cannot tell which images were taken together: the cameras share no file names,"
              + " and have unequal numbers of images");
    }
    return IntStream.range(0, frames)
        .mapToObj(frame -> cameras.stream().map(camera -> camera.get(frame)).toList())
        .toList();
  }
}

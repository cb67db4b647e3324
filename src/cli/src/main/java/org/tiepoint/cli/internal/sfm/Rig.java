package org.tiepoint.cli.internal.sfm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.Folders;

/** Groups the images of a rig, whose cameras have a folder each, into frames. */
final class Rig {
  private Rig() {}

  /**
   * Images of one file name are one frame, as in COLMAP, so a camera may miss some. Where no two
   * cameras share a name, each must have every frame, and the order of their names decides.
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

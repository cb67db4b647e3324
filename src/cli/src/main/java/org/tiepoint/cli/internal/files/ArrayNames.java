package org.tiepoint.cli.internal.files;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What programs call descriptors and keypoints, in a file that holds several arrays. */
final class ArrayNames {
  static final List<String> DESCRIPTORS =
      List.of("descriptors", "descriptor", "descs", "desc", "des");
  static final List<String> KEYPOINTS = List.of("keypoints", "kpts", "kps", "kp");

  private ArrayNames() {}

  /** The name that is given or, given none, the only one or a usual one. */
  static Optional<String> choose(Set<String> names, @Nullable String given, List<String> usual) {
    if (given != null) {
      return Optional.of(given).filter(names::contains);
    }
    return names.size() == 1 ? names.stream().findFirst() : find(names, usual);
  }

  /** The array "keypoints" goes with "descriptors", and "keypoints0" with "descriptors0". */
  static Optional<String> keypointsBeside(String descriptors, Set<String> names) {
    String name = descriptors.toLowerCase(Locale.ROOT);
    return DESCRIPTORS.stream()
        .filter(name::contains)
        .findFirst()
        .flatMap(
            usual ->
                find(
                    names, KEYPOINTS.stream().map(points -> name.replace(usual, points)).toList()));
  }

  static boolean isOfKeypoints(String name) {
    return KEYPOINTS.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains);
  }

  private static Optional<String> find(Set<String> names, List<String> usual) {
    return usual.stream()
        .flatMap(wanted -> names.stream().filter(wanted::equalsIgnoreCase))
        .findFirst();
  }
}

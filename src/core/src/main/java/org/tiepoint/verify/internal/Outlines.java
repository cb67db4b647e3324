package org.tiepoint.verify.internal;

import java.util.ArrayList;
import java.util.List;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Instance;

/** Tells a second instance from a second fit to the first. */
public final class Outlines {
  private Outlines() {}

  /** An object that is bent, or not quite flat, fits several transforms that differ little. */
  public static List<Instance> withoutRepeats(List<Instance> bestFirst) {
    List<Instance> kept = new ArrayList<>();
    for (Instance instance : bestFirst) {
      if (kept.stream().noneMatch(better -> coincide(better.corners(), instance.corners()))) {
        kept.add(instance);
      }
    }
    return List.copyOf(kept);
  }

  /** Whether the corners lie, on average, within a third of the shorter side of each other. */
  private static boolean coincide(List<Corner> one, List<Corner> other) {
    double apart = 0;
    for (int i = 0; i < 4; i++) {
      apart += distance(one.get(i), other.get(i)) / 4;
    }
    return 3 * apart < Math.min(distance(one.get(0), one.get(1)), distance(one.get(1), one.get(2)));
  }

  private static double distance(Corner a, Corner b) {
    return StrictMath.hypot(a.x() - b.x(), a.y() - b.y());
  }
}

package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Warps of one object, filed by their centres, so that a scene of many copies costs no square. */
final class Neighbourhoods {
  private final int width;
  private final int height;
  private final Map<List<Long>, List<Warp>> cells = new HashMap<>();

  Neighbourhoods(int width, int height) {
    this.width = width;
    this.height = height;
  }

  void add(Warp warp) {
    cells.computeIfAbsent(cell(warp, 0, 0), cell -> new ArrayList<>()).add(warp);
  }

  /** Whether one has each corner within so many of the object's pixels of this warp's. */
  boolean hasSame(Warp warp, double pixels) {
    double within = pixels * scale(warp);
    return near(warp, other -> other.distance(warp, width, height) <= within) != null;
  }

  /** One that has about the same centre, so that both cannot be copies of their own. */
  @Nullable Warp rival(Warp warp) {
    return near(
        warp,
        other ->
            StrictMath.hypot(x(other) - x(warp), y(other) - y(warp))
                < Math.min(width, height) * Math.max(scale(other), scale(warp)) / 3);
  }

  private @Nullable Warp near(Warp warp, Predicate<Warp> test) {
    for (int i = 0; i < 9; i++) {
      for (Warp other : cells.getOrDefault(cell(warp, i % 3 - 1, i / 3 - 1), List.of())) {
        if (test.test(other)) {
          return other;
        }
      }
    }
    return null;
  }

  private List<Long> cell(Warp warp, int right, int down) {
    double side = 2.0 * Math.min(width, height);
    return List.of(Math.round(x(warp) / side) + right, Math.round(y(warp) / side) + down);
  }

  private double x(Warp warp) {
    return warp.x(width / 2.0, height / 2.0);
  }

  private double y(Warp warp) {
    return warp.y(width / 2.0, height / 2.0);
  }

  private double scale(Warp warp) {
    return warp.scale(width / 2.0, height / 2.0);
  }
}

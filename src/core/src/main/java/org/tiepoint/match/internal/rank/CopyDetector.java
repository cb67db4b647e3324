package org.tiepoint.match.internal.rank;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Segment;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.Metric;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.search.internal.Collector;

/**
 * Tells whether two stored rows are one feature, seen in two copies of an image. The yardstick is
 * how far apart the features of a single image are, which no number of copies can change. Rows are
 * numbered as the snapshot's locator numbers them. Belongs to one thread.
 */
final class CopyDetector {
  private static final int SAMPLE = 16;
  private static final float SHARE_OF_SPACING = 0.45f;

  private final Snapshot snapshot;
  private final List<Segment> segments;
  private final Metric metric;
  private final float share;
  private final @Nullable DistanceComputer[] computers;

  CopyDetector(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.segments = snapshot.segments();
    this.metric = snapshot.metric();
    boolean squared =
        metric == Metric.SQUARED_L2 || metric == Metric.COSINE || metric == Metric.INNER_PRODUCT;
    this.share = squared ? SHARE_OF_SPACING * SHARE_OF_SPACING : SHARE_OF_SPACING;
    this.computers = new DistanceComputer[segments.size() * segments.size()];
  }

  /** How near the nearest of a few other rows of this row's image is; 0 if there is none. */
  float spacing(int row) {
    int own = snapshot.locator().row(row);
    int rows = snapshot.image(snapshot.locator().image(row)).count();
    int sample = Math.min(SAMPLE, rows);
    float least = Float.POSITIVE_INFINITY;
    for (int i = 0; i < sample; i++) {
      int other = (int) ((long) i * rows / sample);
      float distance = other == own ? least : distance(row, row - own + other);
      least = distance < least ? distance : least;
    }
    return least == Float.POSITIVE_INFINITY ? 0 : Math.max(0, least);
  }

  boolean areCopies(int row, int other, float spacing) {
    return distance(row, other) <= share * spacing;
  }

  private float distance(int row, int other) {
    int from = 0;
    int to = 0;
    int a = row;
    int b = other;
    while (a >= segments.get(from).rows().rows()) {
      a -= segments.get(from++).rows().rows();
    }
    while (b >= segments.get(to).rows().rows()) {
      b -= segments.get(to++).rows().rows();
    }
    DistanceComputer computer = computers[from * segments.size() + to];
    if (computer == null) {
      computer =
          new DistanceComputer(
              segments.get(from).built().space(), segments.get(to).built().space());
      computers[from * segments.size() + to] = computer;
    }
    return Collector.reported(metric, computer.between(a, b));
  }
}

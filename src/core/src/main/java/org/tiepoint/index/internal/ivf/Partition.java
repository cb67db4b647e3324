package org.tiepoint.index.internal.ivf;

import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.quantize.Projection;

/**
 * Divides a space into cells, and says which of them a query must probe.
 *
 * <p>A neighbour in another cell lies beyond the plane halfway to that cell's centroid. In many
 * dimensions only a small share of its distance goes in that one direction, so a cell is needed
 * only if the plane is within that share. The <em>reach</em> is twice the share, and 2 misses
 * nothing.
 */
record Partition(Projection projection, Centroids centroids) {
  static final float SURE_REACH = 2;

  /** Covers the rounding of a query and of its neighbour, in the units of the points. */
  private static final float ROUNDING = 1.5f;

  int cells() {
    return centroids.count();
  }

  Placement place(MetricSpace space, int[] rows, Workers workers) {
    return place(rows, projection.project(space, rows, workers), workers);
  }

  Placement place(int[] rows, Points points, Workers workers) {
    int[] all = Ids.upTo(points.count);
    return new Placement(rows, points, Centroids.nearest(centroids.table, points, all, workers));
  }

  /**
   * Returns by how much a centroid that must be probed may score above the nearest one. The second
   * term is small unless the neighbour may lie several cells away.
   */
  float gap(int nearestCell, float rawDistance, float reach) {
    float along = reach * (float) Math.sqrt(rawDistance * projection.squarePerRaw()) + ROUNDING;
    float far = along * Math.min(SURE_REACH, reach) / SURE_REACH;
    return (along * (float) Math.sqrt(centroids.spacings[nearestCell]) + far * far) / 2;
  }

  static Partition read(Input in, MetricSpace space) {
    Projection projection = Projection.read(in, space);
    Centroids centroids = Centroids.read(in, projection.components());
    return new Partition(projection, centroids);
  }

  void write(Output out) {
    projection.write(out);
    centroids.write(out);
  }
}

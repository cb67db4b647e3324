package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.kernel.internal.quantize.Points;
import org.tiepoint.kernel.internal.tile.PointTiles;
import org.tiepoint.search.internal.Batch;

/**
 * One thread's share of a batch.
 *
 * @param queries by position, the number of each in the batch
 * @param points by position, their projections
 * @param tiles for those points
 * @param leeway multiplies the distance within which a cell's rows are measured
 */
public record Visitors(Batch batch, int[] queries, Points points, PointTiles tiles, float leeway) {}

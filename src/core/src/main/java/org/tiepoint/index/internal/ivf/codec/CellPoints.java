package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.kernel.internal.quantize.Points;

/** The projected rows of one cell: those at some positions among the points. */
public record CellPoints(Points points, int[] positions) {}

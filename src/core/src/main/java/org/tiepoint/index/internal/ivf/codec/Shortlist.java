package org.tiepoint.index.internal.ivf.codec;

import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.Projection;

/**
 * Which projected rows are reranked by their true distance.
 *
 * @param share of a neighbour's squared distance, the least that a query allows for along the axes
 */
public record Shortlist(MetricSpace space, Projection projection, float share) {}

package org.tiepoint.index.internal.ivf;

/**
 * How hard one search of an inverted file tries.
 *
 * @param probes cells that every query sees
 * @param reach how far beyond those to look, as {@link Partition} defines it
 * @param leeway multiplies the distance within which a cell's rows are measured
 */
record Effort(int probes, float reach, float leeway) {}

package org.tiepoint.bench.million;

/** A built index, ours or a peer's, that finds the nearest row of each query on one thread. */
interface Contender {
  double buildSeconds();

  /** Memory held beyond the descriptors, or 0 if it is not known. */
  long indexBytes();

  Answer search(double effort);
}

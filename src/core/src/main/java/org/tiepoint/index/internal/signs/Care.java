package org.tiepoint.index.internal.signs;

import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.scan.Batch;

/** How far a sieve looks for each query of a batch, by what a missed row would cost. */
final class Care {
  private static final float DECISIVE = 1.12f;

  /** For a query whose neighbours are all alike. */
  private static final float AMBIGUOUS = 0.9f;

  /** Most rows within a radius lie near its boundary, where the sieves lose most. */
  private static final float RADIUS = 1.1f;

  /** Bits lose nothing in the second sieve, so the first may be finer. */
  private static final float BITS = 0.96f;

  /** Between unlike views, most matches of bits barely pass, and so lie where the sieve loses. */
  private static final float BIT_MATCHES = 1.06f;

  private static final float DECISIVE_CELLS = 1.6f, RIVAL_CELLS = 1.35f;

  private final Batch batch;
  private final @Nullable RatioPruning pruning;
  private final boolean radius;
  private final float margin;
  private final float usual;

  Care(Batch batch, float margin) {
    this.batch = batch;
    this.pruning = batch.pruning();
    this.radius = batch.collector().isRadius();
    this.margin = radius ? RADIUS * margin : margin;
    boolean matches = pruning != null && pruning.dropsFailing();
    this.usual = !batch.queries().isBinary() ? 1 : matches ? BIT_MATCHES : BITS;
  }

  /** The raw distance within which no row should be missed. */
  float sought(int query) {
    float care =
        isDecisive(query)
            ? DECISIVE
            : pruning != null && pruning.isAmbiguous(query) ? AMBIGUOUS : usual;
    return margin * care * batch.sought(query);
  }

  /** The same for the choice of cells. Their misses add to those of the sieves. */
  float soughtAmongCells(int query) {
    return sought(query) * (isDecisive(query) ? DECISIVE_CELLS : pruning != null ? RIVAL_CELLS : 1);
  }

  /** The table for the second sieve. */
  float[] cosines(int query) {
    return isDecisive(query) ? Cosines.SURE : Cosines.LIKELY;
  }

  /** Whether one missed row spoils the result: a rival of a match, or a row within a radius. */
  private boolean isDecisive(int query) {
    return pruning != null ? !pruning.fails(query) : radius;
  }
}

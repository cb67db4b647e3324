package org.tiepoint.model.internal;

import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Build;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.ivf.IvfFamily;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.distance.MetricSpace;

/**
 * Reads the indexes of format versions 1 and 2. Their inverted files and signs were laid out in
 * another way, so those are passed over and built again from the rows.
 */
final class OlderIndexes {
  /** A tuned effort was just enough for the old cells. This keeps its target on the new ones. */
  private static final double MORE_EFFORT = 1.12;

  private final Input in;
  private final MetricSpace space;

  private OlderIndexes(Input in, MetricSpace space) {
    this.in = in;
    this.space = space;
  }

  /**
   * @param asked the matcher's spec
   */
  static BuiltIndex read(Input in, MetricSpace space, IndexSpec asked) {
    IndexSpec stored = StoredSpecs.parse(in.readString());
    String reason = in.readString();
    Family family = Families.named(stored.name());
    if (!(family instanceof IvfFamily cells)) {
      return new BuiltIndex(space, family.read(in, space, stored), stored, reason);
    }
    new OlderIndexes(in, space).skip(cells);
    boolean tuned = asked.name().equals(Families.TUNED);
    BuiltIndex built =
        BuiltIndex.build(
            Build.forReuse(space, tuned ? widened(cells, stored) : asked, Workers.standard()));
    return tuned ? built.because(reason) : built;
  }

  private static IndexSpec widened(IvfFamily family, IndexSpec tuned) {
    Param effort = family.effort();
    return effort.isSet(tuned)
        ? effort.set(tuned, Math.min(effort.max(), MORE_EFFORT * effort.of(tuned)))
        : tuned;
  }

  private void skip(IvfFamily family) {
    switch (family) {
      case IVF, IVF_PQ -> skipInvertedFile(family == IvfFamily.IVF_PQ);
      case IVF_SIGNS -> skipCellsOfSigns();
      case SIGNS -> {
        skipRotation();
        skipSigns(in.readCount(Integer.BYTES));
      }
    }
  }

  private void skipInvertedFile(boolean productCodes) {
    skipGrid();
    in.readFloat();
    int cells = in.readInt(1, Integer.MAX_VALUE, "number of cells");
    skipInts(cells + 1L);
    int wordsPerCode = in.readInts(Input.ANY).length / cells;
    if (productCodes) {
      in.readFloat();
      skipInts(wordsPerCode);
    }
    for (int cell = 0; cell < cells; cell++) {
      if (productCodes) {
        in.readBytes(Input.ANY);
        skipInts(1);
      } else {
        in.readFloat();
        skipInts(1L + wordsPerCode);
      }
    }
  }

  private void skipCellsOfSigns() {
    skipGrid();
    skipInts(2);
    int cells = in.readFloats(Input.ANY).length;
    if (space.isBinary()) {
      skipInts(cells);
    } else {
      skipRotation();
      skipSigns(cells);
    }
  }

  private void skipGrid() {
    if (!space.isBinary()) {
      in.readFloats(space.dimensions());
      in.readFloat();
      skipInts(in.readBoolean() ? 2 : 0);
    }
  }

  private void skipRotation() {
    for (int array = 0; array < 3; array++) {
      in.readLongs(Input.ANY);
    }
  }

  private void skipSigns(int cells) {
    for (int cell = 0; cell < cells; cell++) {
      in.readFloats(space.dimensions());
      in.readLongs(Input.ANY);
    }
  }

  private void skipInts(long arrays) {
    for (long array = 0; array < arrays; array++) {
      in.readInts(Input.ANY);
    }
  }
}

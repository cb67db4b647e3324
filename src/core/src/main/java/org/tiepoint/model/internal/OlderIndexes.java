package org.tiepoint.model.internal;

import static java.util.Objects.requireNonNull;

import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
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
    if (!asked.name().equals(SpecTable.TUNED)) {
      return build(space, asked);
    }
    Param effort = requireNonNull(SpecTable.effort(stored.name()));
    // The reach of ivf-signs was a multiple of the measured one.
    boolean relative = cells == IvfFamily.IVF_SIGNS;
    BuiltIndex built = build(space, relative ? Families.like(stored, stored.name()) : stored);
    double unit = relative ? effort.of(built.spec()) : 1;
    return (effort.isSet(stored) ? built.withEffort(MORE_EFFORT * unit * effort.of(stored)) : built)
        .because(reason);
  }

  private static BuiltIndex build(MetricSpace space, IndexSpec spec) {
    return BuiltIndex.build(BuildRequest.forReuse(space, spec, Workers.standard()));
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

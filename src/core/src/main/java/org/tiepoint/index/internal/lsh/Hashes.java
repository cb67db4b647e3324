package org.tiepoint.index.internal.lsh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.simd.KernelSet;

/** The hash functions of all tables. Each gives one bit of a key, and how sure that bit is. */
sealed interface Hashes {
  /** Reads the row into {@code point}, where the keys need it. */
  void load(MetricSpace space, int row, float[] point);

  /** The key from functions {@code first..first + margins.length}; small margins flip easily. */
  int key(MetricSpace space, int row, float[] point, int first, float[] margins);

  void write(Output out);

  static Hashes draw(MetricSpace space, int tables, int bits, SplittableRandom random) {
    return space.isBinary()
        ? SampledBits.draw(space, tables, bits, random)
        : Projections.draw(space, tables * bits, random);
  }

  static Hashes read(Input in, MetricSpace space, int count) {
    if (space.isBinary()) {
      return new SampledBits(in.readIds(count, space.dimensions()));
    }
    return new Projections(
        in.readFloats(count * space.dimensions()), in.readFloats(count), in.readFloat());
  }

  /** Bit sampling (Indyk and Motwani, 1998). */
  record SampledBits(int[] positions) implements Hashes {
    /** Tables share no bit until all bits are used. */
    static Hashes draw(MetricSpace space, int tables, int bits, SplittableRandom random) {
      IntArrayList positions = new IntArrayList();
      while (positions.size() < tables * bits) {
        positions.addElements(positions.size(), Ids.shuffled(Ids.upTo(space.dimensions()), random));
      }
      return new SampledBits(Arrays.copyOf(positions.elements(), tables * bits));
    }

    @Override
    public void load(MetricSpace space, int row, float[] point) {}

    @Override
    public int key(MetricSpace space, int row, float[] point, int first, float[] margins) {
      ByteRows rows = (ByteRows) space.rows();
      int start = row * rows.stride();
      int key = 0;
      for (int bit = 0; bit < margins.length; bit++) {
        int position = positions[first + bit];
        key |= ((int) (rows.words()[start + (position >> 6)] >>> position) & 1) << bit;
      }
      return key;
    }

    @Override
    public void write(Output out) {
      out.writeInts(positions);
    }
  }

  /**
   * Gaussian projections. With a slot width, a bit is the parity of the slot (p-stable hashing,
   * Datar et al., 2004). With none, as for cosine, it is the side of a hyperplane (Charikar, 2002).
   */
  record Projections(float[] directions, float[] offsets, float slotWidth) implements Hashes {
    /** The width of a slot, in standard deviations of the projected rows. */
    private static final double SLOT_WIDTH = 3;

    static Hashes draw(MetricSpace space, int count, SplittableRandom random) {
      int dimensions = space.dimensions();
      // Unlike SplittableRandom's, the Gaussians of Random are the same on every JDK.
      Random gaussians = new Random(random.nextLong());
      float[] directions = new float[count * dimensions];
      for (int i = 0; i < directions.length; i++) {
        directions[i] = (float) gaussians.nextGaussian();
      }
      float[] sample = space.coordinates(Ids.sample(space.usable(), 128, random));
      float[] along = new float[sample.length / dimensions];
      float[] offsets = new float[count];
      double deviations = 0;
      for (int f = 0; f < count; f++) {
        for (int i = 0; i < along.length; i++) {
          along[i] =
              KernelSet.CHOSEN.dot(sample, i * dimensions, directions, f * dimensions, dimensions);
        }
        Arrays.sort(along);
        // A boundary through the median, since descriptors such as SIFT lie far from the origin.
        offsets[f] = -along[along.length / 2];
        deviations += (along[along.length * 5 / 6] - along[along.length / 6]) / 2;
      }
      boolean angular = space.metric() == Metric.COSINE || space.metric() == Metric.INNER_PRODUCT;
      return new Projections(
          directions, offsets, angular ? 0 : (float) (SLOT_WIDTH * deviations / count));
    }

    @Override
    public void load(MetricSpace space, int row, float[] point) {
      space.coordinates(row, point, 0);
    }

    @Override
    public int key(MetricSpace space, int row, float[] point, int first, float[] margins) {
      int key = 0;
      for (int bit = 0; bit < margins.length; bit++) {
        float along =
            KernelSet.CHOSEN.dot(point, 0, directions, (first + bit) * point.length, point.length)
                + offsets[first + bit];
        if (slotWidth > 0) {
          float slots = along / slotWidth;
          key |= ((int) Math.floor(slots) & 1) << bit;
          margins[bit] = Math.abs(slots - (float) Math.rint(slots));
        } else {
          key |= (along < 0 ? 1 : 0) << bit;
          margins[bit] = Math.abs(along);
        }
      }
      return key;
    }

    @Override
    public void write(Output out) {
      out.writeFloats(directions);
      out.writeFloats(offsets);
      out.writeFloat(slotWidth);
    }
  }
}

package org.tiepoint.index.internal.lsh;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.tiepoint.data.internal.Buckets;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.BuildRequest;
import org.tiepoint.index.internal.Index;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.scan.PendingRows;
import org.tiepoint.search.internal.scan.Visited;

/** Multi-probe locality-sensitive hashing. A query that finds fewer than k rows scans the rest. */
final class LshIndex implements Index {
  /** The rows of bucket {@code b} are {@code rows[starts[b]..starts[b + 1])}. */
  private record Table(int[] starts, int[] rows) {}

  private final MetricSpace space;
  private final IndexSpec spec;
  private final Hashes hashes;
  private final int bits;
  private final int bucketBits;
  private final Table[] tables;

  /** The longest sequence asked for so far; a shorter one is its beginning. */
  private volatile int[] flips = {0};

  private LshIndex(MetricSpace space, IndexSpec spec, Hashes hashes, int bits) {
    this.space = space;
    this.spec = spec;
    this.hashes = hashes;
    this.bits = bits;
    this.bucketBits = Math.min(bits, log2(space.usableCount()) + 2);
    this.tables = new Table[SpecTable.TABLES.intOf(spec)];
  }

  private static int log2(int value) {
    return 31 - Integer.numberOfLeadingZeros(value);
  }

  private static int bits(MetricSpace space, IndexSpec spec) {
    return SpecTable.KEY_BITS.isSet(spec)
        ? SpecTable.KEY_BITS.intOf(spec)
        : Math.max(1, log2(space.usableCount()) + 1);
  }

  static Index build(BuildRequest build) {
    MetricSpace space = build.space();
    int bits = bits(space, build.spec());
    LshIndex index =
        new LshIndex(
            space,
            build.spec(),
            Hashes.draw(space, SpecTable.TABLES.intOf(build.spec()), bits, build.random()),
            bits);
    build.workers().each(index.tables.length, table -> index.tables[table] = index.fill(table));
    return index;
  }

  private Table fill(int table) {
    int[] usable = space.usable();
    int[] buckets = new int[usable.length];

    float[] point = new float[space.dimensions()];
    float[] margins = new float[bits];
    for (int i = 0; i < usable.length; i++) {
      hashes.load(space, usable[i], point);
      buckets[i] = bucket(hashes.key(space, usable[i], point, table * bits, margins));
    }
    Buckets sorted = Buckets.sort(buckets, buckets.length, 1 << bucketBits);
    return new Table(sorted.starts(), Ids.pick(usable, sorted.positions()));
  }

  /** Long keys share buckets, which costs a few more candidates and keeps memory linear in rows. */
  private int bucket(int key) {
    return bucketBits == bits ? key : (key * 0x9E3779B9) >>> (Integer.SIZE - bucketBits);
  }

  static Index read(Input in, MetricSpace space, IndexSpec spec) {
    int bits = bits(space, spec);
    LshIndex index =
        new LshIndex(
            space, spec, Hashes.read(in, space, SpecTable.TABLES.intOf(spec) * bits), bits);
    int count = space.usableCount();
    Arrays.setAll(
        index.tables,
        table ->
            new Table(
                in.readIds((1 << index.bucketBits) + 1, count + 1),
                in.readIds(count, space.rows().rows())));
    return index;
  }

  @Override
  public void write(Output out) {
    hashes.write(out);
    for (Table table : tables) {
      out.writeInts(table.starts);
      out.writeInts(table.rows);
    }
  }

  @Override
  public IndexSpec spec() {
    return spec;
  }

  @Override
  public void search(Batch batch, double effort) {
    int probes = (int) Math.min(effort, (double) (1L << bits));
    int[] known = flips;
    int[] sequence =
        known.length >= probes ? known : ProbeSequence.first(probes, bits, space.isBinary());
    flips = sequence;
    batch.forEachQuery(() -> new Lookup(batch, sequence, probes));
  }

  private final class Lookup implements IntConsumer {
    private final Batch batch;
    private final int[] sequence;
    private final int probes;
    private final PendingRows pending;
    private final Visited visited = new Visited(space.rows().rows());
    private final float[] point = new float[space.dimensions()];
    private final float[] margins = new float[bits];
    private final long[] leastSureFirst = new long[bits];
    private final IntArrayList candidates = new IntArrayList();

    Lookup(Batch batch, int[] sequence, int probes) {
      this.batch = batch;
      this.sequence = sequence;
      this.probes = probes;
      this.pending = new PendingRows(space, batch);
    }

    @Override
    public void accept(int query) {
      hashes.load(batch.queries(), query, point);
      for (int table = 0; table < tables.length; table++) {
        collect(tables[table], hashes.key(batch.queries(), query, point, table * bits, margins));
        pending.addAll(query, candidates.elements(), 0, candidates.size(), visited);
      }
      pending.flush();
      int compared = visited.size();
      Collector collector = batch.collector();
      // A radius that holds a good part of the candidates reaches beyond the buckets too.
      if (!collector.isSatisfied(query)
          || (compared == 0 && batch.filter() != null)
          || (collector.isRadius() && collector.wanted(query) > compared / 8)) {
        batch.giveUp(query);
      }
      visited.clear();
    }

    private void collect(Table table, int key) {
      Arrays.setAll(leastSureFirst, bit -> Ranked.pack(margins[bit], bit));
      Arrays.sort(leastSureFirst);
      candidates.clear();
      for (int probe = 0; probe < probes; probe++) {
        int flipped = key;
        for (int rest = sequence[probe]; rest != 0; rest &= rest - 1) {
          flipped ^= 1 << Ranked.id(leastSureFirst[Integer.numberOfTrailingZeros(rest)]);
        }
        int bucket = bucket(flipped);
        for (int i = table.starts[bucket]; i < table.starts[bucket + 1]; i++) {
          candidates.add(table.rows[i]);
        }
      }
    }
  }
}

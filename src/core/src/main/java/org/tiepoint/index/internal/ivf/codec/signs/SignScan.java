package org.tiepoint.index.internal.ivf.codec.signs;

import java.util.Arrays;
import org.tiepoint.data.internal.Ranked;
import org.tiepoint.index.internal.ivf.codec.CellScan;
import org.tiepoint.index.internal.ivf.codec.Visitors;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.kernel.internal.simd.SignSieve;
import org.tiepoint.search.internal.Batch;
import org.tiepoint.search.internal.Collector;
import org.tiepoint.search.internal.Steering;
import org.tiepoint.search.internal.scan.PendingRows;

/**
 * One thread's search of {@link SignCells}. Rows pass two sieves, each against the distance that is
 * sought: 64 picked signs, and then all of them. What passes both is measured.
 *
 * <p>The constants trade one cost for another and hardly affect recall. They were chosen by timing,
 * and {@code NoCliffsTest} bounds the work that they allow.
 */
final class SignScan implements CellScan {
  /** As a rule, a handful of the rows in a cell have so few of the picked signs wrong. */
  private static final int DIFFERING_IN_SEEDS = 6;

  private static final int MORE_DIFFERING = 2;
  private static final int FEWEST_TO_SEED_FROM = 4;

  /** Seeds that promise little are left to the sieves, which fetch many rows at once. */
  private static final float SHARE_FOR_SEEDS = 0.9f;

  /**
   * The rows of a large set are slow to fetch, so a scan takes over well before it has been paid.
   */
  private static final int BUDGETS_PER_SCAN = 3;

  /** A budget counts the rows that are sifted by all their signs. */
  private static final int LEAST_BUDGET = 1300, COST_OF_MEASURING = 16;

  private final SortedCell[] cells;
  private final Batch batch;
  private final Collector collector;
  private final int[] queries;
  private final Steering steering;
  private final float leeway;
  private final RotatedCentres.Encoder encoder;
  private final DistanceComputer computer;
  private final PendingRows pending;
  private final QuerySigns code = new QuerySigns();

  /** What each query may still spend, by its position in the batch. */
  private final int[] budgets;

  /** Positions in the cell in hand. */
  private int[] candidates = {};

  private float[] estimates = {};

  /** For each position in the cell, the last visit that took it as a seed. */
  private int[] seededIn = {};

  private RowMarks marks = new RowMarks(0);
  private SignSieve picks = new SignSieve(0);
  private int visit;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private int fetched;

  SignScan(SignCells cells, Visitors visitors) {
    this.cells = cells.cells();
    this.batch = visitors.batch();
    this.collector = batch.collector();
    this.queries = visitors.queries();
    this.steering = batch.steering();
    this.leeway = visitors.leeway();
    this.encoder = cells.centres().new Encoder(batch.queries(), queries);
    this.computer = new DistanceComputer(batch.queries(), cells.space());
    this.pending = new PendingRows(cells.space(), batch);
    this.budgets = new int[queries.length];
    Arrays.fill(budgets, LEAST_BUDGET + cells.space().usableCount() / BUDGETS_PER_SCAN);
  }

  private float sought(int query) {
    return leeway * steering.amongSigns(query);
  }

  @Override
  public void scan(int number, int[] positions, int count) {
    SortedCell cell = cells[number];
    if (cell.rows.length > candidates.length) {
      candidates = new int[cell.rows.length + cell.rows.length / 2];
      estimates = new float[candidates.length];
      seededIn = new int[candidates.length];
      marks = new RowMarks(candidates.length);
      picks = new SignSieve(candidates.length);
    }
    fetched = cell.fetch();
    for (int i = 0; i < count && cell.rows.length > 0; i++) {
      int position = positions[i];
      if (budgets[position] >= 0) {
        budgets[position] = search(position, number);
      }
      if (budgets[position] < 0) {
        batch.giveUp(queries[position]);
      }
    }
    pending.flush();
  }

  /** Returns what is left of the budget. */
  private int search(int position, int number) {
    int query = queries[position];
    SortedCell cell = cells[number];
    float length = encoder.encode(position, number, sought(query), code);
    if (!(length <= SortedCell.LONGEST)) {
      return -1;
    }
    visit++;
    boolean seeded = !collector.isSatisfied(query);
    if (seeded) {
      seed(query, cell, length);
      length = encoder.encode(position, number, sought(query), code);
    }
    float sought = sought(query);
    cell.mostWrong(length, sought, picks.limits);
    int count = sift(cell);
    cell.estimate(
        code,
        length,
        steering.isDecisive(query) ? Cosines.SURE : Cosines.LIKELY,
        candidates,
        count,
        estimates);
    int left = budgets[position] - count;
    count = keepWithin(sought, count);
    left -= count * COST_OF_MEASURING;
    for (int i = 0; i < count && left >= 0; i++) {
      if (!seeded || seededIn[candidates[i]] != visit) {
        pending.add(query, cell.rows[candidates[i]]);
      }
    }
    return left;
  }

  private int sift(SortedCell cell) {
    picks.set(code.signs, code.far);
    KernelSet.CHOSEN.markWithin(cell.signs, picks, marks.words);
    marks.close(cell.rows.length);
    return marks.list(candidates, 0);
  }

  /**
   * Moves the candidates within a limit to the front, and returns their number. The bits of floats
   * above zero rise as they do, and compare with no branch to mispredict.
   */
  private int keepWithin(float limit, int count) {
    long beyond = Float.floatToRawIntBits(limit) + 1L;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      candidates[kept] = candidates[i];
      kept += (int) ((Float.floatToRawIntBits(estimates[i]) - beyond) >>> 63);
    }
    return kept;
  }

  /** Gives a query that has no bound yet the rows that seem nearest. */
  private void seed(int query, SortedCell cell, float length) {
    int count = 0;
    for (int differing = DIFFERING_IN_SEEDS;
        count < cell.rows.length && !collector.isSatisfied(query);
        differing += MORE_DIFFERING) {
      Arrays.fill(picks.limits, differing);
      count = sift(cell);
      if (count >= FEWEST_TO_SEED_FROM || differing >= Long.SIZE) {
        measureNearestFirst(query, cell, length, count);
      } else {
        count = 0;
      }
    }
  }

  private void measureNearestFirst(int query, SortedCell cell, float length, int count) {
    long[] order = new long[count];
    cell.estimate(code, length, Cosines.LIKELY, candidates, count, estimates);
    for (int i = 0; i < count; i++) {
      order[i] = Ranked.pack(estimates[i], candidates[i]);
    }
    Arrays.sort(order);
    int certain = Math.min(count, collector.wanted(query));
    for (int i = 0; i < certain; i++) {
      candidates[i] = cell.rows[Ranked.id(order[i])];
    }
    computer.fetch(candidates, certain);
    for (int i = 0; i < count && Ranked.value(order[i]) <= SHARE_FOR_SEEDS * sought(query); i++) {
      int position = Ranked.id(order[i]);
      int row = cell.rows[position];
      if (seededIn[position] != visit && batch.allows(query, row)) {
        batch.offer(query, row, computer.between(query, row));
      }
      seededIn[position] = visit;
    }
  }
}

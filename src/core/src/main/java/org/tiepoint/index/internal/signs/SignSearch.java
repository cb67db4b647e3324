package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.collect.RatioPruning;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.SignEncoder;
import org.tiepoint.kernel.internal.scan.Batch;
import org.tiepoint.kernel.internal.scan.PlaneScan;

/**
 * One thread's search of cells. Rows pass two sieves, each against the distance that is sought:
 * their level, and then all their signs. What passes both is measured. Levels are taken from the
 * lowest up, so that the sought distance shrinks early.
 */
final class SignSearch {

  /** The first rows to be measured are the best of at least so many. */
  private static final int FEWEST_TO_SEED_FROM = 4;

  private static final int MOST_SEEDS = 16;

  /** A decisive query looks this much further. */
  private static final float CARE = 1.12f;

  /** Most rows within a radius lie near its boundary, where the sieves lose most. */
  private static final float RADIUS_MARGIN = 1.1f;

  /** Bits lose nothing in the second sieve, so the first may be finer. */
  private static final float BIT_MARGIN = 0.9f;

  /** In rows sifted by all their signs, which is the unit of a budget. */
  private static final int COST_OF_MEASURING = 12;

  private static final int FIRST_ROOM = 256;

  private final Batch batch;
  private final Collector collector;
  private final float margin;
  private final boolean binary;
  private final SignEncoder encoder;
  private final PlaneScan scan;

  private final long[] code = new long[SignEncoder.WORDS];

  /**
   * The candidates: positions in the cell, which estimating turns into rows, each with its least
   * plausible distance.
   */
  private int[] candidates = new int[FIRST_ROOM];

  private float[] distances = new float[FIRST_ROOM];

  /** To the rows of the index or, for bits, to those of the cell in hand. */
  private DistanceComputer computer;

  private @Nullable MetricSpace bitsInHand;
  private int query;
  private float length;
  private float sought;

  /** Of the second sieve. For bits that has true distances, which need no margin. */
  private float limit;

  private int budget;

  SignSearch(SignsIndex index, Batch batch, float margin) {
    MetricSpace space = index.space();
    int largestCell = 0;
    for (SignCell cell : index.cells()) {
      largestCell = Math.max(largestCell, cell.rows);
    }
    this.batch = batch;
    this.collector = batch.collector();
    this.margin = collector.isRadius() ? RADIUS_MARGIN * margin : margin;
    this.binary = space.isBinary();
    this.encoder = new SignEncoder(batch.queries(), index.rotation());
    this.scan = new PlaneScan(largestCell);
    this.computer = new DistanceComputer(batch.queries(), space);
  }

  /** What a query may cost before a scan is the better way to finish it. */
  static int budget(MetricSpace space) {
    return space.isBinary() ? 200 + space.usableCount() / 3 : 2000 + space.usableCount();
  }

  /** Returns what is left of the budget. Below zero, the search was given up half way. */
  int search(int nextQuery, SignCell cell, int ownBudget) {
    query = nextQuery;
    budget = ownBudget;
    length = encoder.rotate(query, cell.centre);
    if (!(length <= SignCell.LONGEST)) {
      return -1;
    }
    if (cell.bits != null && cell.bits != bitsInHand) {
      bitsInHand = cell.bits;
      computer = new DistanceComputer(batch.queries(), cell.bits);
    }
    encoder.above(0, code, 0);
    scan.scan(cell.planes, encoder);
    updateSought();
    int count = 0;
    int highest = cell.highestLevel(length, sought);
    for (int first = 0; first <= highest && budget >= 0; ) {
      int last = Math.min(highest, first + step(cell, first, highest));
      makeRoom(count + scan.mark(first, last));
      count = scan.listMarked(candidates, count);
      if (count >= FEWEST_TO_SEED_FROM || last == highest) {
        sift(cell, count);
        count = 0;
        highest = cell.highestLevel(length, sought);
      }
      first = last + 1;
    }

    return budget;
  }

  private void makeRoom(int count) {
    if (count > candidates.length) {
      candidates = Arrays.copyOf(candidates, 2 * count);
      distances = new float[2 * count];
    }
  }

  /** How many levels to take along with the first. */
  private int step(SignCell cell, int first, int highest) {
    if (!collector.isSatisfied(query)) {
      return first == 0 ? cell.levelOfSeeds : 0;
    }
    // Each level doubles the rows, so the last are worth putting off until the bound has shrunk.
    return highest - first <= 2 ? 2 : Math.max(1, highest - first - 2);
  }

  private void updateSought() {
    sought = sought(query);
    limit = binary ? batch.sought(query) : sought;
  }

  /** The raw distance within which no row should be missed. */
  float sought(int query) {
    return margin * (isDecisive(query) ? CARE : binary ? BIT_MARGIN : 1) * batch.sought(query);
  }

  /** Whether one missed row spoils the result: a rival of a match, or a row within a radius. */
  private boolean isDecisive(int query) {
    RatioPruning pruning = batch.pruning();
    return pruning != null ? !pruning.fails(query) : collector.isRadius();
  }

  private void sift(SignCell cell, int count) {
    budget -= count;
    if (budget < 0) {
      return;
    }
    if (binary) {
      computer.measure(query, candidates, 0, count, distances);
    } else {
      estimate(cell, count);
    }
    int kept = count;
    for (int seeds = 0; seeds < MOST_SEEDS && kept > 0 && !collector.isSatisfied(query); seeds++) {
      kept = offerNearest(cell, kept);
    }
    kept = keepSought(kept);
    computer.fetch(candidates, kept);
    for (int i = 0; i < kept && budget >= 0; i++) {
      offer(cell, i);
    }
  }

  private void estimate(SignCell cell, int count) {
    long[] records = cell.records;
    float[] cosines = isDecisive(query) ? Cosines.SURE : Cosines.LIKELY;
    long a = code[0], b = code[1], c = code[2], d = code[3];
    for (int i = 0; i < count; i++) {
      int at = SignCell.RECORD * candidates[i];
      int differing =
          Long.bitCount(a ^ records[at])
              + Long.bitCount(b ^ records[at + 1])
              + Long.bitCount(c ^ records[at + 2])
              + Long.bitCount(d ^ records[at + 3]);
      long lengthAndRow = records[at + 4];
      candidates[i] = (int) lengthAndRow;
      distances[i] =
          Cosines.squaredDistance(length, SignCell.length(lengthAndRow), cosines[differing]);
    }
  }

  /** Takes the candidate off the list, and returns how many are left. */
  private int offerNearest(SignCell cell, int count) {
    int nearest = 0;
    for (int i = 1; i < count; i++) {
      nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    offer(cell, nearest);
    candidates[nearest] = candidates[count - 1];
    distances[nearest] = distances[count - 1];
    return count - 1;
  }

  /** The bits of floats above zero rise as they do, and compare with no branch to mispredict. */
  private int keepSought(int count) {
    long beyond = Float.floatToRawIntBits(limit) + 1L;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      float distance = distances[i];
      candidates[kept] = candidates[i];
      distances[kept] = distance;
      kept += (int) ((Float.floatToRawIntBits(distance) - beyond) >>> 63);
    }
    return kept;
  }

  private void offer(SignCell cell, int candidate) {
    int row = binary ? cell.row(candidates[candidate]) : candidates[candidate];
    if (distances[candidate] <= limit && batch.allows(query, row)) {
      float distance = binary ? distances[candidate] : computer.between(query, row);
      budget -= binary ? 1 : COST_OF_MEASURING;
      if (distance <= collector.bound(query)) {
        batch.offer(query, row, distance);
        updateSought();
      }
    }
  }
}

package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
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

  /** For a query whose neighbours are all alike. */
  private static final float LESS_CARE = 0.9f;

  /** Bits lose nothing in the second sieve, so the first may be finer. */
  private static final float BIT_CARE = 0.96f;

  /** Between unlike views, most matches of bits barely pass, and so lie where the sieve loses. */
  private static final float BIT_MATCH_CARE = 1.06f;

  /** In rows sifted by all their signs, which is the unit of a budget. */
  private static final int COST_OF_MEASURING = 16;

  private static final int FIRST_ROOM = 256;

  /**
   * The steps of a search, each of which names the next. Called through this one type they cannot
   * be inlined into each other, and so the JVM compiles each once, in a fraction of the time.
   */
  private enum Step {
    ROTATE {
      @Override
      @Nullable Step run(SignSearch search) {
        return search.rotate();
      }
    },
    LIST {
      @Override
      @Nullable Step run(SignSearch search) {
        return search.listNextLevels();
      }
    },
    ESTIMATE {
      @Override
      Step run(SignSearch search) {
        return search.estimate();
      }
    },
    CHOOSE {
      @Override
      Step run(SignSearch search) {
        return search.choose();
      }
    },
    MEASURE {
      @Override
      Step run(SignSearch search) {
        return search.measure();
      }
    };

    abstract @Nullable Step run(SignSearch search);
  }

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
  private SignCell cell;
  private int query;
  private float length;
  private float sought;

  /** Of the second sieve. For bits that has true distances, which need no margin. */
  private float limit;

  private int budget;
  private int nextLevel;
  private int seeds;
  private int count;

  /** The candidates from this one on are to be measured next. */
  private int chosen;

  SignSearch(SignsIndex index, Batch batch, float margin) {
    MetricSpace space = index.space();
    int largestCell = 0;
    for (SignCell cell : index.cells()) {
      largestCell = Math.max(largestCell, cell.rows);
    }
    this.cell = index.cells()[0];
    this.batch = batch;
    this.collector = batch.collector();
    this.margin = collector.isRadius() ? RADIUS_MARGIN * margin : margin;
    this.binary = space.isBinary();
    this.encoder = new SignEncoder(batch.queries(), index.rotation());
    this.scan = new PlaneScan(largestCell);
    this.computer = new DistanceComputer(batch.queries(), space);
  }

  /** About what a scan costs a query, and the first rows are always worth sifting. */
  static int costOfScan(MetricSpace space) {
    return space.isBinary() ? 100 + space.usableCount() / 5 : 1000 + space.usableCount();
  }

  /** Returns what is left of the budget. Below zero, the search was given up half way. */
  int search(int nextQuery, SignCell nextCell, int ownBudget) {
    query = nextQuery;
    cell = nextCell;
    budget = ownBudget;
    Step step = Step.ROTATE;
    while (step != null && budget >= 0) {
      step = step.run(this);
    }
    return budget;
  }

  private @Nullable Step rotate() {
    length = encoder.rotate(query, cell.centre);
    if (!(length <= SignCell.LONGEST)) {
      budget = -1;
      return null;
    }
    if (cell.bits != null && cell.bits != bitsInHand) {
      bitsInHand = cell.bits;
      computer = new DistanceComputer(batch.queries(), cell.bits);
    }
    encoder.above(0, code, 0);
    scan.scan(cell.planes, encoder);
    updateSought();
    nextLevel = 0;
    seeds = 0;
    count = 0;
    return Step.LIST;
  }

  private @Nullable Step listNextLevels() {
    int highest = cell.highestLevel(length, sought);
    if (nextLevel > highest) {
      return null;
    }
    int last = Math.min(highest, nextLevel + moreLevels(highest));
    makeRoom(count + scan.mark(nextLevel, last));
    count = scan.listMarked(candidates, count);
    nextLevel = last + 1;
    if (count < FEWEST_TO_SEED_FROM && last < highest) {
      return Step.LIST;
    }
    budget -= count;
    return Step.ESTIMATE;
  }

  private void makeRoom(int room) {
    if (room > candidates.length) {
      candidates = Arrays.copyOf(candidates, 2 * room);
      distances = new float[2 * room];
    }
  }

  /** How many levels to take along with the next. */
  private int moreLevels(int highest) {
    if (!collector.isSatisfied(query)) {
      return nextLevel == 0 ? cell.levelOfSeeds : 0;
    }
    // Each level doubles the rows, so the last are worth putting off until the bound has shrunk.
    return highest - nextLevel <= 2 ? 2 : highest - nextLevel - 2;
  }

  private void updateSought() {
    sought = sought(query);
    limit = binary ? batch.sought(query) : sought;
  }

  /** The raw distance within which no row should be missed. */
  float sought(int query) {
    return margin * care(query) * batch.sought(query);
  }

  private float care(int query) {
    RatioPruning pruning = batch.pruning();
    if (isDecisive(query)) {
      return CARE;
    } else if (pruning != null && pruning.isAmbiguous(query)) {
      return LESS_CARE;
    } else if (pruning != null && pruning.dropsFailing()) {
      return binary ? BIT_MATCH_CARE : 1;
    }
    return binary ? BIT_CARE : 1;
  }

  /** Whether one missed row spoils the result: a rival of a match, or a row within a radius. */
  private boolean isDecisive(int query) {
    RatioPruning pruning = batch.pruning();
    return pruning != null ? !pruning.fails(query) : collector.isRadius();
  }

  private Step estimate() {
    if (binary) {
      computer.measure(query, candidates, 0, count, distances);
    } else {
      estimateFromSigns();
    }
    return Step.CHOOSE;
  }

  private void estimateFromSigns() {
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

  /**
   * A query with no bound yet measures its nearest candidate, and any other all within the limit.
   */
  private Step choose() {
    if (count > 0 && !collector.isSatisfied(query) && seeds++ < MOST_SEEDS) {
      moveNearestToEnd();
      chosen = count - 1;
    } else {
      count = keepWithinLimit();
      chosen = 0;
      if (!binary) {
        computer.fetch(candidates, count);
      }
    }
    return count > 0 ? Step.MEASURE : Step.LIST;
  }

  private void moveNearestToEnd() {
    int nearest = 0;
    for (int i = 1; i < count; i++) {
      nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    float distance = distances[nearest];
    distances[nearest] = distances[count - 1];
    distances[count - 1] = distance;
    Ids.swap(candidates, nearest, count - 1);
  }

  /** The bits of floats above zero rise as they do, and compare with no branch to mispredict. */
  private int keepWithinLimit() {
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

  private Step measure() {
    while (count > chosen && budget >= 0) {
      offer(--count);
    }
    return count > 0 ? Step.CHOOSE : Step.LIST;
  }

  private void offer(int candidate) {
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

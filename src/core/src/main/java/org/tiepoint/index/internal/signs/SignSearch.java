package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.kernel.internal.collect.Collector;
import org.tiepoint.kernel.internal.distance.DistanceComputer;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.kernel.internal.quantize.QuerySigns;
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

  /** In rows sifted by all their signs, which is the unit of a budget. */
  static final int COST_OF_MEASURING = 16;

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
  private final Care care;
  private final boolean binary;
  private final SignEncoder encoder;
  private final PlaneScan scan;

  private final QuerySigns code = new QuerySigns();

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
    this.care = new Care(batch, margin);
    this.binary = space.isBinary();
    this.encoder = new SignEncoder(batch.queries(), index.rotation());
    this.scan = new PlaneScan(largestCell);
    this.computer = DistanceComputer.forFewDistances(batch.queries(), space);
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
    length = encoder.rotate(query, cell.codes.centre());
    if (!(length <= SignCodes.LONGEST)) {
      budget = -1;
      return null;
    }
    if (cell.bits != null && cell.bits != bitsInHand) {
      bitsInHand = cell.bits;
      computer = DistanceComputer.forFewDistances(batch.queries(), cell.bits);
    }
    encoder.writeSigns(code);
    scan.scan(cell.planes, code);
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
    sought = care.sought(query);
    limit = binary ? batch.sought(query) : sought;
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
    long[] records = cell.codes.records();
    float[] cosines = care.cosines(query);
    for (int i = 0; i < count; i++) {
      int at = SignCodes.RECORD * candidates[i];
      int disagreement =
          code.disagreement(records[at], records[at + 1], records[at + 2], records[at + 3]);
      long lengthAndRow = records[at + SignEncoder.WORDS];
      candidates[i] = (int) lengthAndRow;
      distances[i] =
          Cosines.squaredDistance(length, SignCodes.length(lengthAndRow), cosines[disagreement]);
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
      count = keepWithin(limit, candidates, distances, count);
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

  /**
   * Moves the candidates within a limit to the front, and returns their number. The bits of floats
   * above zero rise as they do, and compare with no branch to mispredict.
   */
  static int keepWithin(float limit, int[] candidates, float[] distances, int count) {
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

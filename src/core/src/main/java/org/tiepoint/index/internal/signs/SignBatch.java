package org.tiepoint.index.internal.signs;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.kernel.internal.scan.Batch;

/**
 * Takes the queries of one call through the cells. Threads share out the queries, and each goes
 * cell by cell, so that a cell is fetched once for all its visitors.
 */
final class SignBatch implements Workers.Range {
  /** Of a large batch, so many queries go first. If they cost more than a scan, all are scanned. */
  private static final int PILOTS = 16;

  private static final int LARGE_BATCH = 128;

  /** Once the pilots have shown that signs pay, the odd dear query is not worth starting a scan. */
  private static final int PATIENCE = 3;

  /**
   * Until the JVM has compiled the search, threads would fight over its profile counters, and take
   * longer than one alone. So the first queries in a JVM stay on the caller's thread.
   */
  private static final int QUERIES_TO_COMPILE = 6000;

  private static final AtomicInteger SEARCHED_ALONE = new AtomicInteger();

  private static final int MOST_QUERIES = 2048;

  private final SignsIndex index;
  private final Batch batch;
  private final float margin;
  private final int[] queries;
  private final int costOfScan;

  /** What each query may still spend. */
  private final int[] budgets;

  /** The queries before this position are done. */
  private int done;

  SignBatch(SignsIndex index, Batch batch, float margin) {
    this.index = index;
    this.batch = batch;
    this.margin = margin;
    this.queries = batch.queries().usable();
    this.budgets = new int[queries.length];
    this.costOfScan = SignSearch.costOfScan(index.space());
    Arrays.fill(budgets, queries.length < LARGE_BATCH ? costOfScan : PATIENCE * costOfScan);
  }

  void search() {
    if (queries.length >= LARGE_BATCH && !pilotsBeatAScan()) {
      batch.giveUpAll();
      return;
    }
    int uncompiled = Math.min(queries.length - done, QUERIES_TO_COMPILE - SEARCHED_ALONE.get());
    if (uncompiled > 0) {
      SEARCHED_ALONE.addAndGet(uncompiled);
      searchAlone(uncompiled);
    }
    int least = 2_000_000 / (index.space().usableCount() + 5000) + 1;
    batch.workers().ranges(queries.length - done, least, MOST_QUERIES, this);
  }

  private void searchAlone(int count) {
    run(0, count);
    done += count;
  }

  private boolean pilotsBeatAScan() {
    for (int i = 0; i < PILOTS; i++) {
      Ids.swap(queries, i, (int) ((long) i * queries.length / PILOTS));
    }
    long saved = (long) PILOTS * costOfScan;
    while (done < PILOTS && saved >= 0) {
      searchAlone(PILOTS / 4);
      for (int i = done - PILOTS / 4; i < done; i++) {
        saved -= PATIENCE * costOfScan - Math.max(0, budgets[i]);
      }
    }
    return saved >= 0;
  }

  @Override
  public void run(int from, int to) {
    SignSearch search = new SignSearch(index, batch, margin);
    for (SignCell cell : index.cells()) {
      batch.workers().checkInterrupt();
      for (int position = done + from; position < done + to; position++) {
        visit(search, position, cell);
      }
    }
  }

  private void visit(SignSearch search, int position, SignCell cell) {
    if (budgets[position] >= 0) {
      budgets[position] = search.search(queries[position], cell, budgets[position]);
    }
    if (budgets[position] < 0) {
      batch.giveUp(queries[position]);
    }
  }
}

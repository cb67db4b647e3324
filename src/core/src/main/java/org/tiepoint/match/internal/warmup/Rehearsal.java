package org.tiepoint.match.internal.warmup;

import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.search.internal.RatioTest;

/**
 * Matches made-up descriptors, so that the JVM loads and compiles the search before real ones come.
 * They are as clustered as real ones, or the compiler would leave out branches that those take.
 */
public final class Rehearsal implements Runnable {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static volatile boolean calledOff;
  private static final int ROWS = 2560;
  private static final int CLUSTERS = 48;
  private static final int ROUNDS = 12;

  private final Random random = new Random(0);

  private Rehearsal() {}

  public static void start() {
    if (!STARTED.getAndSet(true)) {
      Thread thread = new Thread(new Rehearsal(), "tiepoint-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /**
   * Stops the rehearsal, for work that is about to take every core and compiles the search by
   * itself.
   */
  public static void callOff() {
    calledOff = true;
  }

  @Override
  public void run() {
    try {
      rehearse(Matcher.create());
    } catch (IllegalArgumentException e) {
      // A bad system property, which the caller's own matcher will report.
    }
  }

  private void rehearse(Matcher matcher) {
    matcher.setThreads(1);
    byte[] sift = clustered(128);
    Descriptors train = Descriptors.ofBytes(sift, 128);
    Descriptors query = Descriptors.ofBytes(disturbed(sift, 128), 128);
    for (int round = 0; round < ROUNDS; round++) {
      if (calledOff) {
        return;
      }
      matcher.knn(query, train, 2);
      matcher.match(query, train, MatchOptions.ratio(RatioTest.USUAL.ratio()));
    }
    matcher.setThreads(2); // Starts the pool.
    matcher.knn(query, train, 2);
  }

  /** Each row is a mixture of two patterns. */
  private byte[] clustered(int width) {
    byte[] patterns = new byte[CLUSTERS * width];
    random.nextBytes(patterns);
    byte[] values = new byte[ROWS * width];
    random.nextBytes(values);
    for (int at = 0; at < values.length; at += width) {
      int first = random.nextInt(CLUSTERS) * width;
      int second = random.nextInt(CLUSTERS) * width;
      for (int d = 0; d < width; d++) {
        values[at + d] =
            (byte)
                ((patterns[first + d] & 63) + (patterns[second + d] & 63) + (values[at + d] & 31));
      }
    }
    return values;
  }

  /**
   * Some rows stay near enough to match, and most do not. None is so hard that it starts a scan.
   */
  private byte[] disturbed(byte[] values, int width) {
    byte[] changed = new byte[values.length];
    random.nextBytes(changed);
    for (int i = 0; i < values.length; i++) {
      changed[i] = (byte) (values[i] + (changed[i] & (i / width % 4 == 0 ? 7 : 31)));
    }
    return changed;
  }
}

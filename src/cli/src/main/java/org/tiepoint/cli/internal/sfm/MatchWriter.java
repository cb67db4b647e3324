package org.tiepoint.cli.internal.sfm;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;

/**
 * Commits results to a database at least once a second, so that a kill loses little and the write
 * lock is free between commits.
 */
final class MatchWriter {
  private static final long NANOS_PER_COMMIT = TimeUnit.SECONDS.toNanos(1);
  private static final int PAIRS_PER_COMMIT = 1000;

  private final ColmapDatabase database;
  private final Map<ImagePair, List<Match>> waiting = new LinkedHashMap<>();
  private Iterable<ImagePair> outdated;
  private long lastCommit = System.nanoTime();
  private long matches;

  /**
   * @param outdated pairs to delete in the first commit: old results outlive a run that fails at
   *     once, and never mix with the new ones of a run that is killed
   */
  MatchWriter(ColmapDatabase database, Iterable<ImagePair> outdated) {
    this.database = database;
    this.outdated = outdated;
  }

  void add(ImagePair pair, List<Match> found) {
    waiting.put(pair, found);
    matches += found.size();
    if (waiting.size() >= PAIRS_PER_COMMIT || System.nanoTime() - lastCommit >= NANOS_PER_COMMIT) {
      commit();
    }
  }

  void commit() {
    database.replace(outdated, waiting);
    outdated = List.of();
    waiting.clear();
    lastCommit = System.nanoTime();
  }

  long matches() {
    return matches;
  }
}

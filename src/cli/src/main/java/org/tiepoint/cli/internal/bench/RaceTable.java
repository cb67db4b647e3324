package org.tiepoint.cli.internal.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Races Tiepoint against OpenCV, a row at a time. */
public final class RaceTable {
  /** Beyond this many rows, brute force is never the faster of OpenCV's matchers. */
  private static final int MOST_FOR_BRUTE_FORCE = 3000;

  /** One race, against the fastest of the peers that ran. */
  public record Row(String work, String peer, Race.Result ours, Race.Result theirs) {
    private static final String LAYOUT = "| %-44s | %11s | %-18s | %-5s | %9s | %-18s | %8s |";

    public static final String HEADER =
        String.format(
                LAYOUT,
                "Work",
                "Tiepoint ms",
                "Recall / precision",
                "Peer",
                "OpenCV ms",
                "Recall / precision",
                "Speed-up")
            + String.format("%n|---|--:|---|---|--:|---|--:|");

    public double speedup() {
      return theirs.millis() / ours.millis();
    }

    @Override
    public String toString() {
      return String.format(
          LAYOUT,
          work,
          String.format(Locale.ROOT, "%,.2f", ours.millis()),
          ours.quality(),
          peer,
          String.format(Locale.ROOT, "%,.1f", theirs.millis()),
          theirs.quality(),
          String.format(Locale.ROOT, "%.1fx", speedup()));
    }
  }

  private final Race race;
  private final Consumer<Row> rows;
  private final Set<String> done = new HashSet<>();

  public RaceTable(Race race, Consumer<Row> rows) {
    this.race = race;
    this.rows = rows;
  }

  /** The default matcher, at sizes up to what the images give. */
  public void defaults(Pair sift, Pair orb) {
    warmUp(sift.subsample(8000));
    for (int size : new int[] {8000, 20_000, 2000, 500}) {
      ratioMatch(sift.subsample(size));
    }
    for (int size : new int[] {8000, 20_000}) {
      knnMatch(sift.subsample(size));
    }
    for (int size : new int[] {10_000, 1000}) {
      ratioMatch(orb.subsample(size));
    }
    oneQueryACall(sift.subsample(20_000));
  }

  /** The first row would otherwise be timed while the kernels are still being compiled. */
  public void warmUp(Pair pair) {
    Job job = Job.ratioMatch(Matchers.tiepoint("default"), pair);
    race.run(pair, List.of(job, job));
  }

  public void ratioMatch(Pair pair) {
    Map<String, Job> peers = new LinkedHashMap<>();
    peers.put(flannName(pair), Job.ratioLoop(Matchers.flann(pair), pair));
    if (pair.train.rows() <= MOST_FOR_BRUTE_FORCE) {
      peers.put("BF", Job.ratioLoop(Matchers.bruteForce(pair), pair));
    }
    race("ratioMatch", pair, Job.ratioMatch(Matchers.tiepoint("default"), pair), peers);
  }

  private void knnMatch(Pair pair) {
    race(
        "knnMatch",
        pair,
        Job.knnMatch(Matchers.tiepoint("default"), pair),
        Map.of(flannName(pair), Job.knnMatch(Matchers.flann(pair), pair)));
  }

  public void oneQueryACall(Pair pair) {
    race(
        "One query a call",
        pair,
        Job.oneQueryACall(Matchers.tiepoint("default"), pair),
        Map.of(flannName(pair), Job.oneQueryACall(Matchers.flann(pair), pair)));
  }

  static String flannName(Pair pair) {
    return pair.isBinary() ? "LSH" : "FLANN";
  }

  private void race(String call, Pair pair, Job ours, Map<String, Job> peers) {
    String work = call + ", " + pair;
    // Small images give the same rows for several sizes.
    if (!done.add(work)) {
      return;
    }
    List<Job> jobs = new ArrayList<>(peers.values());
    jobs.add(ours);
    List<Race.Result> results = race.run(pair, jobs);
    Race.Result fastest =
        Collections.min(
            results.subList(0, peers.size()), Comparator.comparingDouble(Race.Result::millis));
    String peer = List.copyOf(peers.keySet()).get(results.indexOf(fastest));
    rows.accept(new Row(work, peer, results.get(peers.size()), fastest));
  }
}

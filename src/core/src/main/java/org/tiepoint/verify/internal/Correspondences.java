package org.tiepoint.verify.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.internal.select.LocalAffineFilter;

/** Matches with their positions, least distance first. Every subset keeps that order. */
public final class Correspondences {
  final Keypoints first;
  final Keypoints second;
  private final List<Match> matches;

  /** Positions in the first image, as x, y, x, y and so on. */
  final float[] from;

  final float[] to;

  private Correspondences(Keypoints first, Keypoints second, List<Match> matches) {
    this.first = first;
    this.second = second;
    this.matches = matches;
    this.from = new float[2 * matches.size()];
    this.to = new float[2 * matches.size()];
    for (int i = 0; i < matches.size(); i++) {
      Match match = matches.get(i);
      from[2 * i] = first.x(match.query());
      from[2 * i + 1] = first.y(match.query());
      to[2 * i] = second.x(match.row());
      to[2 * i + 1] = second.y(match.row());
    }
  }

  /** A keypoint that has no finite position agrees with nothing. */
  public static Correspondences of(Keypoints first, Keypoints second, List<Match> matches) {
    List<Match> placed = new ArrayList<>();
    for (Match match : matches) {
      boolean hasSource = isPlaced(first, match.query(), "first");
      if (isPlaced(second, match.row(), "second") && hasSource) {
        placed.add(match);
      }
    }
    placed.sort(Comparator.comparingDouble(Match::distance));
    return new Correspondences(first, second, placed);
  }

  private static boolean isPlaced(Keypoints points, int index, String image) {
    if (index < 0 || index >= points.size()) {
      throw new IllegalArgumentException(
          "a match names feature "
              + index
              + " of the "
              + image
              + " image, which has "
              + points.size());
    }
    return Float.isFinite(points.x(index)) && Float.isFinite(points.y(index));
  }

  public int size() {
    return matches.size();
  }

  Match match(int index) {
    return matches.get(index);
  }

  /** How far the keypoint turned, in degrees. */
  float turn(int index) {
    return second.angle(match(index).row()) - first.angle(match(index).query());
  }

  public List<Match> inQueryOrder() {
    List<Match> sorted = new ArrayList<>(matches);
    sorted.sort(Comparator.comparingInt(Match::query));
    return List.copyOf(sorted);
  }

  /** Those that pass the local affine filter. */
  public Correspondences coherent() {
    return new Correspondences(first, second, LocalAffineFilter.agreeing(first, second, matches));
  }

  /** Those of some doubtful matches that agree with a local affine map of these. */
  List<Match> vouchingFor(List<Match> doubtful) {
    return LocalAffineFilter.agreeing(first, second, matches, doubtful);
  }

  /** These and more, each once. */
  public Correspondences plus(List<Match> more) {
    Set<Match> all = new LinkedHashSet<>(matches);
    all.addAll(more);
    return of(first, second, new ArrayList<>(all));
  }

  Correspondences minus(Correspondences others) {
    Set<Match> unwanted = new HashSet<>(others.matches);
    return where(i -> !unwanted.contains(match(i)));
  }

  /** The test sees the indices in rising order. */
  Correspondences where(IntPredicate test) {
    List<Match> kept = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      if (test.test(i)) {
        kept.add(match(i));
      }
    }
    return kept.size() == size() ? this : new Correspondences(first, second, kept);
  }

  /**
   * At most this many: half are the best, which are most often right, and half stand for the rest.
   */
  Correspondences sampled(int count) {
    int half = count / 2;
    return where(i -> i < half || (long) (i - half) * half % (size() - half) < half);
  }

  /** Those that a mapping misses by more than this. */
  Correspondences beyond(Mapping mapping, double pixels) {
    return where(i -> !(mapping.squaredError(this, i) <= pixels * pixels));
  }

  /** Those that it misses by this much at most. */
  Correspondences within(Mapping mapping, double pixels) {
    return where(i -> mapping.squaredError(this, i) <= pixels * pixels);
  }

  /** At most this many, at even steps. */
  Correspondences thinned(int count) {
    return where(i -> (long) i * count % size() < count);
  }

  /** The best match of each feature, in both images. */
  Correspondences oneToOne() {
    BitSet queries = new BitSet();
    BitSet rows = new BitSet();
    return where(
        i -> {
          Match match = match(i);
          if (queries.get(match.query()) || rows.get(match.row())) {
            return false;
          }
          queries.set(match.query());
          rows.set(match.row());
          return true;
        });
  }

  /**
   * The best match of each spot, in both images. Detectors repeat a spot at several angles and
   * scales, and such matches are one piece of evidence. Many onto one spot would also fit a map
   * that collapses the image.
   */
  Correspondences distinct(float spacing) {
    Spots sources = new Spots(spacing);
    Spots targets = new Spots(spacing);
    return where(
        i -> {
          if (sources.has(from, i) || targets.has(to, i)) {
            return false;
          }
          sources.add(from, i);
          targets.add(to, i);
          return true;
        });
  }
}

package org.tiepoint.match;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.tiepoint.data.Descriptors;

/** What each filter means, written over the list of all pairs with no search at all. */
final class DirectSelection {
  private static final Comparator<Match> NEAREST =
      comparingDouble(Match::distance)
          .thenComparingInt(Match::query)
          .thenComparingInt(Match::image)
          .thenComparingInt(Match::row);

  private final Features query;
  private final List<Features> train;

  float ratio = Float.NaN;
  float rivalPixels;
  boolean perImage;
  IntBinaryOperator landmarks = (image, row) -> -1;
  PairFilter allowed = (q, image, row) -> true;
  float maxDistance = Float.POSITIVE_INFINITY;
  boolean mutual;
  boolean twoWayRatio;
  boolean oneToOne;
  boolean rotationHistogram;
  int best = Integer.MAX_VALUE;

  DirectSelection(Features query, List<Features> train) {
    this.query = query;
    this.train = train;
  }

  List<Match> matches() {
    List<Match> pairs = allowedPairs().stream().sorted(NEAREST).toList();
    List<Match> passing =
        IntStream.range(0, query.descriptors().rows())
            .mapToObj(q -> pairs.stream().filter(pair -> pair.query() == q).toList())
            .filter(own -> !own.isEmpty() && passesRatio(own))
            .map(own -> own.get(0))
            .filter(match -> match.distance() <= maxDistance)
            .filter(match -> !mutual || passesBackwards(match, pairs))
            .toList();
    List<Match> unique = passing.stream().filter(m -> !oneToOne || owns(m, passing)).toList();
    return unique.stream()
        .filter(match -> !rotationHistogram || turnedLikeMost(match, unique))
        .sorted(NEAREST)
        .limit(best)
        .sorted(comparingInt(Match::query))
        .toList();
  }

  private List<Match> allowedPairs() {
    List<Match> pairs = new ArrayList<>();
    int width = query.descriptors().width();
    boolean bits = query.descriptors().type() == Descriptors.Type.BITS;
    float[] a = query.descriptors().toFloats();
    for (int image = 0; image < train.size(); image++) {
      float[] b = train.get(image).descriptors().toFloats();
      for (int q = 0; q < a.length / width; q++) {
        for (int row = 0; row < b.length / width; row++) {
          double sum = 0;
          for (int i = 0; i < width; i++) {
            float x = a[q * width + i];
            float y = b[row * width + i];
            sum += bits ? Integer.bitCount((int) x ^ (int) y) : (x - y) * (x - y);
          }
          if (allowed.allows(q, image, row)) {
            pairs.add(new Match(q, image, row, (float) (bits ? sum : Math.sqrt(sum))));
          }
        }
      }
    }
    return pairs;
  }

  private boolean passesRatio(List<Match> nearestFirst) {
    Match first = nearestFirst.get(0);
    return Float.isNaN(ratio)
        || beats(first, nearestFirst.stream().skip(1).filter(m -> isRival(first, m)).findFirst());
  }

  private boolean beats(Match match, Optional<Match> rival) {
    return rival.isEmpty() || match.distance() < ratio * rival.get().distance();
  }

  private boolean isRival(Match first, Match other) {
    if (first.image() != other.image()) {
      return !perImage && !sameLandmark(first, other);
    }
    Keypoints points = train.get(first.image()).keypoints().orElseThrow();
    double apart =
        Math.hypot(
            points.x(first.row()) - points.x(other.row()),
            points.y(first.row()) - points.y(other.row()));
    return apart >= rivalPixels && !sameLandmark(first, other);
  }

  private boolean sameLandmark(Match a, Match b) {
    int landmark = landmarks.applyAsInt(a.image(), a.row());
    return landmark >= 0 && landmark == landmarks.applyAsInt(b.image(), b.row());
  }

  private static boolean sameRow(Match a, Match b) {
    return a.image() == b.image() && a.row() == b.row();
  }

  private boolean passesBackwards(Match match, List<Match> pairs) {
    List<Match> ofRow = pairs.stream().filter(pair -> sameRow(match, pair)).toList();
    return ofRow.get(0).equals(match)
        && (!twoWayRatio || beats(match, ofRow.stream().skip(1).findFirst()));
  }

  private boolean owns(Match match, List<Match> matches) {
    return matches.stream()
        .filter(other -> sameRow(match, other) || sameLandmark(match, other))
        .allMatch(other -> NEAREST.compare(match, other) <= 0);
  }

  private boolean turnedLikeMost(Match match, List<Match> matches) {
    int[] counts = new int[30];
    matches.stream().filter(m -> m.image() == match.image()).forEach(m -> counts[bin(m)]++);
    int own = bin(match);
    long fuller =
        IntStream.range(0, 30)
            .filter(bin -> counts[bin] > counts[own] || (counts[bin] == counts[own] && bin < own))
            .count();
    return fuller < 3 && 10 * counts[own] >= IntStream.of(counts).max().orElseThrow();
  }

  private int bin(Match match) {
    float turn =
        query.keypoints().orElseThrow().angle(match.query())
            - train.get(match.image()).keypoints().orElseThrow().angle(match.row());
    return Math.round((turn < 0 ? turn + 360 : turn) / 12) % 30;
  }
}

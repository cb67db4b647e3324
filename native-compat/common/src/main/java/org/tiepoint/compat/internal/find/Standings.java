package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.find.Grade.Flaw;
import org.tiepoint.find.Finding;
import org.tiepoint.find.Place;
import org.tiepoint.verify.Corner;

/** The graded places of one search. Of those that are the same copy, the best stands. */
final class Standings {
  private record Entry(Warp warp, Grade grade, List<Corner> inliers) {}

  private final Subject subject;
  private final double minScore;
  private final Neighbourhoods copies;

  /** By the warp under which the copy was first filed. */
  private final IdentityHashMap<Warp, Integer> numbers = new IdentityHashMap<>();

  private final List<Entry> passed = new ArrayList<>();
  private @Nullable Entry nearest;

  Standings(Subject subject, double minScore) {
    this.subject = subject;
    this.minScore = minScore;
    copies = new Neighbourhoods(subject.part().width(), subject.part().height());
  }

  /** Whether a copy has been found about there. */
  boolean has(Warp warp) {
    return copies.rival(warp) != null;
  }

  /** Whether a place has passed that the default least score would let pass too. */
  boolean hasCopy() {
    return passed.stream().anyMatch(entry -> entry.grade.score() >= Grade.ALLOWED);
  }

  /** Returns whether the place passes. */
  boolean add(Proposal proposal, Grade grade) {
    Entry entry = new Entry(proposal.warp(), grade, proposal.inliers());
    if (grade.score() < minScore || grade.flaw() == Flaw.TURNED || grade.flaw() == Flaw.MIRRORED) {
      nearest = nearest == null || grade.score() > nearest.grade.score() ? entry : nearest;
      return false;
    }
    Integer number = numbers.get(copies.rival(entry.warp));
    if (number == null) {
      copies.add(entry.warp);
      numbers.put(entry.warp, passed.size());
      passed.add(entry);
    } else {
      Entry earlier = passed.get(number);
      Entry best = grade.score() > earlier.grade.score() ? entry : earlier;
      passed.set(
          number,
          new Entry(best.warp, best.grade, best.inliers.isEmpty() ? entry.inliers : best.inliers));
    }
    return true;
  }

  Finding finding() {
    if (passed.isEmpty()) {
      return nearest == null
          ? new Finding(List.of(), Optional.empty(), "nothing in the scene is like it")
          : new Finding(List.of(), Optional.of(place(nearest)), nearest.grade.flaw().words);
    }
    List<Place> places =
        passed.stream()
            .map(this::place)
            .sorted(
                Comparator.comparingDouble((Place place) -> -place.score())
                    .thenComparingDouble(place -> place.corners().get(0).y())
                    .thenComparingDouble(place -> place.corners().get(0).x()))
            .collect(Collectors.toList());
    return new Finding(List.copyOf(places), Optional.empty(), "the pixels agree");
  }

  private Place place(Entry entry) {
    return subject.place(entry.warp, entry.grade.score(), entry.inliers);
  }
}

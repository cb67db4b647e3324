package org.tiepoint.verify.internal;

import static java.util.Objects.requireNonNull;
import static org.tiepoint.verify.internal.Thresholds.MAX_OFF_PLANE;
import static org.tiepoint.verify.internal.Thresholds.MIN_BEYOND_OVERLAYS;
import static org.tiepoint.verify.internal.Thresholds.MIN_COHERENT_SHARE;
import static org.tiepoint.verify.internal.Thresholds.OFF_PLANE;
import static org.tiepoint.verify.internal.Thresholds.POSE_LEAD;
import static org.tiepoint.verify.internal.Thresholds.SAME_HEADING_DEGREES;
import static org.tiepoint.verify.internal.Thresholds.TURN_SHARE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.verify.Verdict;
import org.tiepoint.verify.internal.EpipolarFitter.Candidate;

/** Finds the epipolar geometry of two images, or the plane or pure turn that leaves it open. */
public final class EpipolarSearch {
  private final EpipolarFitter fitter;
  private final Fitter planeFitter;
  private final Correspondences matches;
  private final Correspondences coherent;
  private final float spacing;

  /**
   * @param coherent those of the matches that pass the local affine filter
   */
  public EpipolarSearch(
      EpipolarFitter fitter,
      Fitter planeFitter,
      Correspondences matches,
      Correspondences coherent) {
    this.fitter = fitter;
    this.planeFitter = planeFitter;
    this.matches = matches;
    this.coherent = coherent;
    this.spacing = fitter.tolerance.point();
  }

  public Outcome run() {
    PlaneSearch planes = new PlaneSearch(planeFitter, matches, coherent);
    Outcome planar = planes.run();
    if (planar.equals(Mirror.REFUSAL)) {
      return planar;
    }
    Fit plane = planar.fit();
    // A stamp that stands still fits many epipolar geometries, so it may not choose among them.
    Correspondences scene = planes.withoutStillOverlays(matches);
    List<Candidate> twins = plane == null ? List.of() : fitter.ofPlane(plane.mapping(), scene);
    List<Candidate> candidates = new ArrayList<>(twins);
    fitter.fit(planes.withoutStillOverlays(coherent), scene).ifPresent(candidates::add);
    if (coherent.size() < matches.size()) {
      fitter.fit(scene, scene).ifPresent(candidates::add);
    }
    Candidate best =
        candidates.stream().max(Comparator.comparingDouble(Candidate::merit)).orElse(null);
    Correspondences distinct = scene.distinct(spacing);
    Outcome outcome =
        best == null ? fitter.judge.noFit(distinct) : fitter.judge.judge(best.fit(), distinct);
    if (plane == null) {
      return best != null && outcome.fit() != null
          ? withoutPlane(best, planes, planar)
          : planar.verdict() == Verdict.PARTIAL ? planar : outcome;
    }
    Motion turn = pureTurn(plane);
    return best != null
            && ((outcome.fit() != null && leavesPlane(best.fit(), plane, distinct))
                || (turn == null && outdoes(best, twins)))
        ? with(planar, best)
        : planar.with(plane, turn);
  }

  /** What stands still may as well be the far distance, and is an inlier if it fits. */
  private Outcome with(Outcome verified, Candidate best) {
    Candidate whole = fitter.scored(best.fit().mapping(), matches, fitter.tolerance.line());
    return verified.with(whole.fit(), whole.motion());
  }

  /** No plane is believed, so nothing predicts the overlap, and all of each image counts. */
  private Outcome withoutPlane(Candidate best, PlaneSearch planes, Outcome planar) {
    Fit fit = best.fit();
    if (new Mirror(planeFitter, matches, coherent).explainsLines(fit)) {
      return Mirror.REFUSAL;
    }
    int beyondOverlays = planes.withoutOverlays(fit.inliers()).size();
    if (beyondOverlays < MIN_BEYOND_OVERLAYS * fit.inliers().size()) {
      return planar;
    }
    int overlaid = matches.size() - planes.withoutOverlays(matches).size();
    boolean doubtful =
        beyondOverlays < overlaid || fit.inliers().size() < MIN_COHERENT_SHARE * coherent.size();
    Outcome outcome = Overlap.of(null, fit.inliers().distinct(spacing)).judge(fit, doubtful);
    return outcome.fit() == null ? outcome : with(outcome, best);
  }

  /** Whether enough inliers lie off the plane to fix the epipole, which any two would fit. */
  private boolean leavesPlane(Fit fit, Fit plane, Correspondences candidates) {
    Correspondences evidence = fit.inliers().distinct(spacing);
    int off = evidence.beyond(plane.mapping(), OFF_PLANE * spacing).size();
    return off > MAX_OFF_PLANE * evidence.size()
        && !fitter.judge.mayBeChance(
            fit.mapping(), off, 2, candidates.beyond(plane.mapping(), OFF_PLANE * spacing));
  }

  private @Nullable Motion pureTurn(Fit plane) {
    Cameras cameras = fitter.cameras;
    if (cameras == null) {
      return null;
    }
    Correspondences inliers = plane.inliers();
    Motion turn = Motion.turn(cameras, inliers);
    int explained = inliers.within(cameras.onPixels(turn.rotation()), spacing).size();
    return explained >= TURN_SHARE * inliers.size() ? turn : null;
  }

  /** Whether each of a plane's two poses is the best one over again, or else fits clearly worse. */
  private static boolean outdoes(Candidate best, List<Candidate> twins) {
    return !twins.isEmpty()
        && twins.stream()
            .allMatch(
                twin ->
                    twin.merit() < best.merit() - POSE_LEAD * Math.sqrt(best.merit())
                        || Matrix3.dot(heading(twin), heading(best))
                            > StrictMath.cos(Math.toRadians(SAME_HEADING_DEGREES)));
  }

  private static double[] heading(Candidate calibrated) {
    return requireNonNull(requireNonNull(calibrated.motion()).translation());
  }
}

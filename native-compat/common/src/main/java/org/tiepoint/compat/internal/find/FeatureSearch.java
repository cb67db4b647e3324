package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Instance;
import org.tiepoint.verify.Verifier;

/** Proposes the places where the features of one image of an object agree with a scene's. */
final class FeatureSearch {
  /** With fewer features, hardly any scene shows enough for a fit, and none is searched. */
  private static final int FEWEST_FEATURES = 10;

  /** On a screen, this share of the keypoints lie within so many pixels of an upright fit. */
  private static final double MOST = 0.6;

  private static final double UPRIGHT_ERROR = 0.5;

  /** A scanned page is skewed by more pixels than these, even if no one keypoint shows it. */
  private static final double MOST_SKEW = 0.7;

  /** Those of redrawn letters lie further to the side, by this share of the width. */
  private static final double DRIFT = 0.015;

  /**
   * The object's usual and fine features. Many searches need neither, so each waits for its use.
   */
  private final Map<Boolean, Features> detected = new ConcurrentHashMap<>();

  private final Function<Boolean, Features> detector;
  private final Box object;
  private final Verifier verifier;
  private final Geometry geometry;

  /**
   * @param detector gives the object's features, which are the fine ones if its argument is true
   */
  FeatureSearch(
      Function<Boolean, Features> detector, Box object, Verifier verifier, Geometry geometry) {
    this.detector = detector;
    this.object = object;
    this.verifier = verifier;
    this.geometry = geometry;
  }

  boolean hasEnough(boolean fine) {
    return detected.computeIfAbsent(fine, detector).descriptors().rows() >= FEWEST_FEATURES;
  }

  /**
   * Each is upright if its keypoints allow it, since a freer fit only follows their noise.
   *
   * @param redrawable whether the object's letters may have drifted sideways
   */
  List<Proposal> propose(Features scene, boolean fine, boolean redrawable) {
    Features sought = detected.computeIfAbsent(fine, detector);
    List<Proposal> proposals = new ArrayList<>();
    for (Instance instance :
        verifier.locate(sought, object.width(), object.height(), scene, geometry)) {
      List<Corner> from = new ArrayList<>();
      List<Corner> to = new ArrayList<>();
      for (Match match : instance.inliers()) {
        from.add(point(sought, match.query()));
        to.add(point(scene, match.row()));
      }
      Warp upright = upright(from, to);
      boolean onScreen =
          upright.isUpright()
              && explains(upright, from, to, redrawable)
              && (redrawable || skew(upright, from, to) <= MOST_SKEW);
      proposals.add(
          new Proposal(
              Warp.ofCentres(onScreen ? upright.matrix() : instance.transform().matrix()), to));
    }
    return proposals;
  }

  private static Corner point(Features features, int row) {
    Keypoints points = features.keypoints().get();
    return new Corner(points.x(row), points.y(row));
  }

  /** By least squares. Its scale is negative if the points are turned over. */
  private static Warp upright(List<Corner> from, List<Corner> to) {
    Corner source = centre(from);
    Corner target = centre(to);
    double shared = 0;
    double spread = 0;
    for (int i = 0; i < from.size(); i++) {
      double x = from.get(i).x() - source.x();
      double y = from.get(i).y() - source.y();
      shared += x * (to.get(i).x() - target.x()) + y * (to.get(i).y() - target.y());
      spread += x * x + y * y;
    }
    double scale = shared / spread;
    return Warp.upright(scale, target.x() - scale * source.x(), target.y() - scale * source.y());
  }

  private static Corner centre(List<Corner> points) {
    return new Corner(
        (float) (points.stream().mapToDouble(Corner::x).sum() / points.size()),
        (float) (points.stream().mapToDouble(Corner::y).sum() / points.size()));
  }

  /** The pixels by which the turn that fits best would move the object's far sides. */
  private double skew(Warp upright, List<Corner> from, List<Corner> to) {
    Corner source = centre(from);
    double torque = 0;
    double spread = 0;
    for (int i = 0; i < from.size(); i++) {
      double x = from.get(i).x() - source.x();
      double y = from.get(i).y() - source.y();
      torque += x * to.get(i).y() - y * to.get(i).x();
      spread += x * x + y * y;
    }
    return Math.abs(torque / spread)
        * Math.max(object.width(), object.height())
        / 2
        / Math.max(1, upright.scale(0, 0));
  }

  private boolean explains(Warp warp, List<Corner> from, List<Corner> to, boolean redrawable) {
    double scale = warp.scale(0, 0);
    double down = UPRIGHT_ERROR * Math.max(1, scale);
    double across = down + (redrawable ? DRIFT * scale * object.width() : 0);
    int near = 0;
    for (int i = 0; i < from.size(); i++) {
      double x = warp.x(from.get(i).x(), from.get(i).y());
      double y = warp.y(from.get(i).x(), from.get(i).y());
      near += Math.abs(x - to.get(i).x()) <= across && Math.abs(y - to.get(i).y()) <= down ? 1 : 0;
    }
    return near >= MOST * from.size();
  }
}

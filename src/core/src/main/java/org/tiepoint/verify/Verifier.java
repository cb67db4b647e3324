package org.tiepoint.verify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;
import org.tiepoint.search.internal.RatioTest;
import org.tiepoint.verify.internal.Correspondences;
import org.tiepoint.verify.internal.Fit;
import org.tiepoint.verify.internal.Fitter;
import org.tiepoint.verify.internal.InstanceSearch;
import org.tiepoint.verify.internal.Outcome;
import org.tiepoint.verify.internal.Outlines;
import org.tiepoint.verify.internal.Tolerance;

/**
 * Matches features and checks them against a geometry: for two images, for an object in a scene, or
 * for a query in a matcher's images. All features need keypoints.
 *
 * <p>Immutable: each setting returns a changed copy. It is safe from any thread if its estimator
 * is. Bad input raises {@link IllegalArgumentException}.
 */
public final class Verifier {
  private static final float BY_IMAGE_SIZE = 0;

  /** A search ends once so many images in a row have failed. */
  private static final int PATIENCE = 10;

  /** A ranking loses some of a faint view's matches, so its best images are also matched alone. */
  private static final int SECOND_CHANCES = 2;

  private final Matcher matcher;
  private final Estimator estimator;
  private final float ratio;
  private final float tolerance;
  private final int minInliers;
  private final boolean guided;

  private Verifier(
      Matcher matcher,
      Estimator estimator,
      float ratio,
      float tolerance,
      int minInliers,
      boolean guided) {
    this.matcher = matcher;
    this.estimator = estimator;
    this.ratio = ratio;
    this.tolerance = tolerance;
    this.minInliers = minInliers;
    this.guided = guided;
  }

  /** Matches with this matcher's index, metric and threads, and searches its images. */
  public static Verifier of(Matcher matcher, Estimator estimator) {
    return new Verifier(
        requireNonNull(matcher, "matcher"),
        requireNonNull(estimator, "estimator"),
        RatioTest.USUAL.ratio(),
        BY_IMAGE_SIZE,
        8,
        false);
  }

  /** For the ratio test. The default is 0.8; learned descriptors want about 0.95. */
  public Verifier ratio(float newRatio) {
    return new Verifier(
        matcher, estimator, positive("ratio", newRatio), tolerance, minInliers, guided);
  }

  /**
   * How many pixels an inlier may be off. The default is 3. It falls to 1.5 where the keypoints of
   * the smaller image span under 300 pixels, and grows in step where they span over 1,800.
   */
  public Verifier tolerance(float pixels) {
    return new Verifier(
        matcher, estimator, ratio, positive("the tolerance", pixels), minInliers, guided);
  }

  /** The fewest inliers, at distinct spots, that can pass. The default is 8. */
  public Verifier minInliers(int count) {
    return new Verifier(
        matcher, estimator, ratio, tolerance, atLeastOne("minInliers", count), guided);
  }

  /**
   * Makes {@code verify} match again where a verified transform says to look, which gives more
   * inliers and never changes the verdict. The other calls always do.
   */
  public Verifier guided() {
    return new Verifier(matcher, estimator, ratio, tolerance, minInliers, true);
  }

  /** Matches two images, and fits the transform from the first to the second. */
  public Verification verify(Features first, Features second, Geometry geometry) {
    points(first, "the first image");
    points(second, "the second image");
    return verify(first, second, matcher.match(first, second, MatchOptions.ratio(ratio)), geometry);
  }

  /** The same for matches that you have, in which the first image is the query. */
  public Verification verify(
      Features first, Features second, List<Match> matches, Geometry geometry) {
    Keypoints from = points(first, "the first image");
    Keypoints to = points(second, "the second image");
    Fitter fitter = fitter(geometry, from, to);
    Outcome outcome = fitter.verify(Correspondences.of(from, to, matches));
    Fit fit = outcome.fit();
    if (fit == null) {
      return new Verification(outcome.verdict(), outcome.reason(), Optional.empty(), List.of());
    }
    fit = guided ? fitter.guided(fit, first, second, matcher, ratio) : fit;
    List<Match> inliers = fit.inliers().inQueryOrder();
    return new Verification(
        Verdict.VERIFIED,
        inliers.size() + " matches agree",
        Optional.of(transform(geometry, fit)),
        inliers);
  }

  /**
   * Every instance of a flat object in a scene, most inliers first.
   *
   * @param width of the object's image, in pixels
   * @param geometry any but a fundamental matrix
   */
  public List<Instance> locate(
      Features object, int width, int height, Features scene, Geometry geometry) {
    atLeastOne("the object's width", width);
    atLeastOne("the object's height", height);
    if (geometry == Geometry.FUNDAMENTAL) {
      throw new IllegalArgumentException(
          "a fundamental matrix gives no corners; locate by similarity, affine or homography");
    }
    Keypoints from = points(object, "the object");
    Keypoints to = points(scene, "the scene");
    // The scene asks, so that a feature's rivals are the object's, and not its other instances.
    List<Match> matches = new ArrayList<>();
    for (Match back : matcher.match(scene, object, MatchOptions.ratio(ratio))) {
      matches.add(new Match(/* query= */ back.row(), 0, /* row= */ back.query(), back.distance()));
    }
    Fitter fitter = fitter(geometry, from, to);
    List<Instance> found = new ArrayList<>();
    for (Fit fit :
        new InstanceSearch(
                fitter,
                Correspondences.of(from, to, matches),
                rough -> fitter.guided(rough, object, scene, matcher, ratio))
            .all()) {
      Transform transform = transform(geometry, fit);
      transform
          .outline(width, height)
          .ifPresent(
              corners -> found.add(new Instance(corners, transform, fit.inliers().inQueryOrder())));
    }
    found.sort(Comparator.comparingInt(instance -> -instance.inliers().size()));
    return Outlines.withoutRepeats(found);
  }

  /**
   * Ranks the matcher's images and verifies the best, from the keypoints stored with them.
   *
   * @return at most {@code top}, most inliers first; none if the query is not stored
   */
  public List<VerifiedImage> search(Features query, int top, Geometry geometry) {
    points(query, "the query");
    int ranked = (int) Math.min(Integer.MAX_VALUE, atLeastOne("top", top) + 2L * PATIENCE);
    return verify(
        query, matcher.rank(query.descriptors(), ranked, ratio, null), geometry, top, PATIENCE);
  }

  /** Those images of one of the matcher's rankings that pass, most inliers first. */
  public List<VerifiedImage> verify(Features query, List<RankedImage> ranking, Geometry geometry) {
    return verify(query, ranking, geometry, ranking.size(), ranking.size());
  }

  private List<VerifiedImage> verify(
      Features query, List<RankedImage> ranking, Geometry geometry, int top, int patience) {
    Verifier guiding = guided();
    List<VerifiedImage> passed = new ArrayList<>();
    int failures = 0;
    for (int rank = 0;
        rank < ranking.size() && passed.size() < top && failures < patience;
        rank++) {
      RankedImage hit = ranking.get(rank);
      Features stored = matcher.image(hit.image()).orElse(null);
      if (stored == null) {
        continue;
      }
      points(query, "the query");
      points(stored, "the stored image " + stored.name().orElse("" + hit.image()));
      Verification result = guiding.verify(query, stored, hit.matches(), geometry);
      if (!result.verified() && rank < SECOND_CHANCES) {
        result = guiding.verify(query, stored, geometry);
      }
      failures = result.verified() ? 0 : failures + 1;
      if (result.verified()) {
        List<Match> inliers =
            result.inliers().stream()
                .map(match -> new Match(match.query(), hit.image(), match.row(), match.distance()))
                .collect(Collectors.toList());
        passed.add(
            new VerifiedImage(
                hit.image(), hit.votes(), hit.score(), result.transform().get(), inliers));
      }
    }
    passed.sort(Comparator.comparingInt(image -> -image.inliers().size()));
    return List.copyOf(passed);
  }

  private Fitter fitter(Geometry geometry, Keypoints from, Keypoints to) {
    float pixels = tolerance == BY_IMAGE_SIZE ? Tolerance.between(from, to) : tolerance;
    return new Fitter(estimator, requireNonNull(geometry, "geometry"), pixels, minInliers);
  }

  private static Transform transform(Geometry geometry, Fit fit) {
    return new Transform(geometry, fit.mapping().matrix());
  }

  private static Keypoints points(Features features, String name) {
    if (features.descriptors().rows() == 0) {
      return Keypoints.of(new float[0]);
    }
    return features
        .keypoints()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "verifying needs keypoints, but " + name + " has none"));
  }

  private static float positive(String what, float value) {
    if (!(value > 0 && Float.isFinite(value))) {
      throw new IllegalArgumentException(
          what + " must be a finite number above 0, but is " + value);
    }
    return value;
  }

  private static int atLeastOne(String what, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(what + " must be at least 1, but is " + value);
    }
    return value;
  }
}

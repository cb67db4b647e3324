package org.tiepoint.verify;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.verify.internal.Cameras;
import org.tiepoint.verify.internal.Correspondences;
import org.tiepoint.verify.internal.EpipolarFitter;
import org.tiepoint.verify.internal.EpipolarSearch;
import org.tiepoint.verify.internal.Fit;
import org.tiepoint.verify.internal.Fitter;
import org.tiepoint.verify.internal.GuidedPass;
import org.tiepoint.verify.internal.InstanceSearch;
import org.tiepoint.verify.internal.Learned;
import org.tiepoint.verify.internal.Motion;
import org.tiepoint.verify.internal.Outcome;
import org.tiepoint.verify.internal.Outlines;
import org.tiepoint.verify.internal.PlaneSearch;
import org.tiepoint.verify.internal.Thresholds;
import org.tiepoint.verify.internal.Tolerance;

/**
 * Matches features and checks them against a geometry: for two images, for an object in a scene, or
 * for a query in a matcher's images. All features need keypoints.
 *
 * <p>Immutable: each setting returns a changed copy. It is safe from any thread if its estimator
 * is. Bad input raises {@link IllegalArgumentException}.
 */
public final class Verifier {
  /** Stands for a ratio or a tolerance that follows from the input. */
  private static final float UNSET = 0;

  /** A search ends once so many images in a row have failed. */
  private static final int PATIENCE = 10;

  /** A ranking loses some of a faint view's matches, so its best images are also matched alone. */
  private static final int SECOND_CHANCES = 2;

  private final Estimator estimator;
  private Matcher matcher;
  private float ratio = UNSET;
  private float tolerance = UNSET;
  private float shrink = 1;
  private int minInliers = Thresholds.MIN_INLIERS;
  private boolean guided;
  private @Nullable Cameras cameras;

  private Verifier(Matcher matcher, Estimator estimator) {
    this.matcher = matcher;
    this.estimator = estimator;
  }

  /** Matches with this matcher's index, metric and threads, and searches its images. */
  public static Verifier of(Matcher matcher, Estimator estimator) {
    return new Verifier(requireNonNull(matcher, "matcher"), requireNonNull(estimator, "estimator"));
  }

  /**
   * For the ratio test. The default is 0.8. For learned descriptors it is 0.95, or between two
   * images the mutual check.
   */
  public Verifier ratio(float newRatio) {
    return with(copy -> copy.ratio = positive("ratio", newRatio));
  }

  /**
   * How many pixels an inlier may be off. The default is 3, and half that from an epipolar line. It
   * falls by up to half where the keypoints of the smaller image span under 300 pixels, and grows
   * in step where they span over 1,800.
   */
  public Verifier tolerance(float pixels) {
    return with(copy -> copy.tolerance = positive("the tolerance", pixels));
  }

  /**
   * Says that the detector saw images this many times smaller than those in which the keypoints
   * lie. The default tolerance is then counted in the pixels that it saw.
   */
  public Verifier shrunkBy(float factor) {
    return with(copy -> copy.shrink = positive("the factor of shrinking", factor));
  }

  /** The fewest inliers, at distinct spots, that can pass. The default is 8. */
  public Verifier minInliers(int count) {
    return with(copy -> copy.minInliers = atLeastOne("minInliers", count));
  }

  /**
   * Makes {@code verify} match again where a verified transform says to look, which gives more
   * inliers and never changes the verdict. The other calls always do.
   */
  public Verifier guided() {
    return with(copy -> copy.guided = true);
  }

  /**
   * Names the cameras of the first and the second image. {@link Geometry#FUNDAMENTAL} is then
   * fitted as an essential matrix, and its {@link Verification} has a {@link Pose}.
   */
  public Verifier cameras(Intrinsics first, Intrinsics second) {
    Cameras both = new Cameras(requireNonNull(first, "first"), requireNonNull(second, "second"));
    return with(copy -> copy.cameras = both);
  }

  /**
   * Matches two images, and fits the transform from the first to the second. The matches are those
   * that pass the ratio test or the {@linkplain MatchOptions#locallyAffine() local affine filter}.
   */
  public Verification verify(Features first, Features second, Geometry geometry) {
    points(first, "the first image");
    points(second, "the second image");
    return verify(first, second, matcher.match(first, second, options(first)), geometry);
  }

  /** The same for matches that you have, in which the first image is the query. */
  public Verification verify(
      Features first, Features second, List<Match> matches, Geometry geometry) {
    Keypoints from = points(first, "the first image");
    Keypoints to = points(second, "the second image");
    Tolerance pixels = tolerance(from, to);
    Correspondences all = Correspondences.of(from, to, matches);
    Correspondences coherent = all.coherent();
    boolean epipolar = requireNonNull(geometry, "geometry") == Geometry.FUNDAMENTAL;
    Geometry ofPlane = epipolar ? Geometry.HOMOGRAPHY : geometry;
    Fitter planes = new Fitter(estimator, ofPlane, pixels.point(), minInliers);
    EpipolarFitter lines = new EpipolarFitter(estimator, cameras, pixels, minInliers);
    Outcome outcome =
        epipolar
            ? new EpipolarSearch(lines, planes, all, coherent).run()
            : new PlaneSearch(planes, all, coherent).run();
    Fit fit = outcome.fit();
    if (fit != null && guided) {
      List<Match> more = new GuidedPass(matcher, first, second, pixels).matches(fit);
      outcome =
          fit.mapping().isEpipolar()
              ? lines.grown(outcome, fit, more)
              : outcome.with(planes.grown(fit, more), outcome.motion());
    }
    return verification(outcome, geometry, listed(outcome.fit(), all, coherent, from));
  }

  /** The filter's matches, unless it finds less than the other tests do. */
  private static Correspondences listed(
      @Nullable Fit fit, Correspondences all, Correspondences coherent, Keypoints first) {
    boolean lost =
        fit != null
            ? 2 * coherent.size() < fit.inliers().size()
            : 2 * coherent.size() < all.size()
                && all.size() > Thresholds.MANY_MATCHES * first.size();
    return lost ? all : coherent;
  }

  private static Verification verification(
      Outcome outcome, Geometry asked, Correspondences listed) {
    Fit fit = outcome.fit();
    Motion motion = outcome.motion();
    List<Match> inliers = fit == null ? List.of() : fit.inliers().inQueryOrder();
    boolean planar = asked == Geometry.FUNDAMENTAL && fit != null && !fit.mapping().isEpipolar();
    return new Verification(
        outcome.verdict(),
        fit == null ? outcome.reason() : inliers.size() + " matches agree",
        Optional.ofNullable(fit)
            .map(found -> transform(planar ? Geometry.HOMOGRAPHY : asked, found)),
        inliers,
        listed.plus(inliers).inQueryOrder(),
        (float) outcome.overlap(),
        planar,
        Optional.ofNullable(motion).map(found -> new Pose(found.rotation(), found.translation())));
  }

  /**
   * Like {@link Matcher#matchPairs}, and verifies each pair on the thread that matched it. So the
   * estimator is called from several threads.
   *
   * @param options {@code MatchOptions.ratio(0.8f).orLocallyAffine()} matches as {@code verify}
   *     does
   */
  public void matchPairs(
      IntFunction<Features> images,
      Iterable<ImagePair> pairs,
      MatchOptions options,
      Geometry geometry,
      BiConsumer<ImagePair, Verification> results) {
    Verifier serial = serial();
    MatcherAccess.pairRunnerOf(matcher, images, options)
        .run(
            pairs,
            (pair, first, second, matches) -> serial.verify(first, second, matches, geometry),
            results);
  }

  /**
   * The same with an essential matrix and a {@link Pose}, for images that have each their camera.
   *
   * @param cameraOf is called from several threads
   */
  public void matchPairs(
      IntFunction<Features> images,
      Iterable<ImagePair> pairs,
      MatchOptions options,
      IntFunction<Intrinsics> cameraOf,
      BiConsumer<ImagePair, Verification> results) {
    Verifier serial = serial();
    MatcherAccess.pairRunnerOf(matcher, images, options)
        .run(
            pairs,
            (pair, first, second, matches) ->
                serial
                    .cameras(cameraOf.apply(pair.query()), cameraOf.apply(pair.train()))
                    .verify(first, second, matches, Geometry.FUNDAMENTAL),
            results);
  }

  /** Many pairs keep all threads busy, so the guided pass of each needs only its own. */
  private Verifier serial() {
    Matcher alone = Matcher.create(matcher.spec());
    alone.setThreads(1);
    return with(copy -> copy.matcher = alone);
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
    for (Match back : matcher.match(scene, object, MatchOptions.ratio(ratioFor(object)))) {
      matches.add(new Match(/* query= */ back.row(), 0, /* row= */ back.query(), back.distance()));
    }
    Tolerance pixels = tolerance(from, to);
    Fitter fitter =
        new Fitter(estimator, requireNonNull(geometry, "geometry"), pixels.point(), minInliers);
    GuidedPass pass = new GuidedPass(matcher, object, scene, pixels);
    List<Instance> found = new ArrayList<>();
    for (Fit fit :
        new InstanceSearch(
                fitter,
                Correspondences.of(from, to, matches),
                rough -> fitter.grown(rough, pass.matches(rough)))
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
        query,
        matcher.rank(query.descriptors(), ranked, ratioFor(query), null),
        geometry,
        top,
        PATIENCE);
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
        // Among the likest of many images, the filter would find look-alikes sooner than views.
        List<Match> alone = matcher.match(query, stored, MatchOptions.ratio(ratioFor(query)));
        result = guiding.verify(query, stored, alone, geometry);
      }
      // Images that share the query's stamp rank high, and say nothing of those below them.
      failures = result.verified() ? 0 : failures + (result.verdict() == Verdict.PARTIAL ? 0 : 1);
      if (result.verified()) {
        List<Match> inliers =
            result.inliers().stream()
                .map(match -> new Match(match.query(), hit.image(), match.row(), match.distance()))
                .collect(Collectors.toList());
        passed.add(
            new VerifiedImage(
                hit.image(),
                hit.votes(),
                hit.score(),
                result.transform().get(),
                inliers,
                result.overlap()));
      }
    }
    passed.sort(Comparator.comparingInt(image -> -image.inliers().size()));
    return List.copyOf(passed);
  }

  private float ratioFor(Features features) {
    return ratio != UNSET ? ratio : Learned.ratioFor(features);
  }

  private MatchOptions options(Features features) {
    return (ratio == UNSET && Learned.describes(features)
            ? MatchOptions.nearest().mutual()
            : MatchOptions.ratio(ratioFor(features)))
        .orLocallyAffine();
  }

  private Tolerance tolerance(Keypoints from, Keypoints to) {
    return tolerance == UNSET
        ? Tolerance.between(from, to, shrink)
        : new Tolerance(tolerance, tolerance);
  }

  private Verifier with(Consumer<Verifier> change) {
    Verifier copy = new Verifier(matcher, estimator);
    copy.ratio = ratio;
    copy.tolerance = tolerance;
    copy.shrink = shrink;
    copy.minInliers = minInliers;
    copy.guided = guided;
    copy.cameras = cameras;
    change.accept(copy);
    return copy;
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

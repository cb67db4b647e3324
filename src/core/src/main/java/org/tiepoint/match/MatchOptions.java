package org.tiepoint.match;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.internal.select.Criteria;
import org.tiepoint.match.internal.select.LocalAgreement;
import org.tiepoint.search.internal.RatioTest;

/**
 * Which matches to keep. Immutable: each method returns a changed copy. Whatever the order of the
 * calls, the filters act in this order: guide and pair filter, ratio, distance cap, mutual check,
 * local affine filter, one-to-one, rotation histogram, best n.
 */
public final class MatchOptions implements Serializable {
  private static final long serialVersionUID = 1;

  private float ratio = Float.NaN;
  private boolean mutual;
  private boolean twoWayRatio;
  private float maxDistance = Float.POSITIVE_INFINITY;
  private boolean oneToOne;
  private int best = Integer.MAX_VALUE;
  private boolean rotationHistogram;
  private LocalAgreement localAgreement = LocalAgreement.IGNORED;
  private float rivalPixels;
  private boolean perImage;
  private float angularLength;
  private boolean storedLandmarks;

  @SuppressWarnings("serial") // Serializable if the caller's function is.
  private @Nullable IntBinaryOperator landmarks;

  @SuppressWarnings("serial") // Likewise.
  private @Nullable PairFilter filter;

  private @Nullable Guide guide;

  private MatchOptions() {}

  /** The nearest row of every query, unfiltered. */
  public static MatchOptions nearest() {
    return new MatchOptions();
  }

  /** Lowe's test: keeps a match if {@code best < ratio * second}, or if it has no rival. */
  public static MatchOptions ratio(float ratio) {
    MatchOptions options = new MatchOptions();
    options.ratio = positive("ratio", ratio);
    return options;
  }

  /** Keeps a match only if its query is also the nearest query of its train row. */
  public MatchOptions mutual() {
    return with(copy -> copy.mutual = true);
  }

  /** The mutual check, with the ratio test in both directions. */
  public MatchOptions twoWayRatio() {
    return mutual().withRatio("twoWayRatio", copy -> copy.twoWayRatio = true);
  }

  /** Keeps matches at this distance or less. */
  public MatchOptions maxDistance(float distance) {
    if (Float.isNaN(distance)) {
      throw new IllegalArgumentException("maxDistance must be a number, but is NaN");
    }
    return with(copy -> copy.maxDistance = distance);
  }

  /**
   * Of the matches to one train row, or to one landmark if there are landmarks, keeps the nearest.
   */
  public MatchOptions oneToOne() {
    return with(copy -> copy.oneToOne = true);
  }

  /** Keeps the {@code count} matches of least distance. */
  public MatchOptions best(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("best must be at least 1, but is " + count);
    }
    return with(copy -> copy.best = count);
  }

  /**
   * As in ORB-SLAM: sorts matches into 30 bins by how far their keypoint turned, and keeps the
   * three fullest bins, or fewer if one holds under a tenth of the first. Needs keypoints with
   * angles.
   */
  public MatchOptions rotationHistogram() {
    return with(copy -> copy.rotationHistogram = true);
  }

  /**
   * Keeps a match if it agrees with those around it on one affine map, after AdaLAM (Cavalli and
   * co-authors, 2020). It finds most after {@link #nearest()}, in place of a ratio test. Needs
   * keypoints, and uses their angles and diameters if both images have them.
   */
  public MatchOptions locallyAffine() {
    return with(copy -> copy.localAgreement = LocalAgreement.REQUIRED);
  }

  /**
   * Also keeps the nearest rows that fail the ratio test or the mutual check, if they are {@link
   * #locallyAffine()}. So a lone match that stands out is kept, as well as faint ones that agree.
   */
  public MatchOptions orLocallyAffine() {
    return with(copy -> copy.localAgreement = LocalAgreement.SUFFICIENT);
  }

  /**
   * The first geometrically inconsistent nearest neighbour (Mishkin, Matas and Perdoch, 2015): the
   * rival in the ratio test must lie at least this far from the best. Needs train keypoints.
   */
  public MatchOptions fginn(float pixels) {
    return withRatio("fginn", copy -> copy.rivalPixels = positive("the FGINN distance", pixels));
  }

  /** The rival must come from the same image as the best, so other views cannot suppress it. */
  public MatchOptions ratioPerImage() {
    return withRatio("ratioPerImage", copy -> copy.perImage = true);
  }

  /**
   * The rival must be another landmark than the best, by the ids that the train rows {@linkplain
   * Features#withLandmarks carry}. At least one train image must have ids.
   */
  public MatchOptions ratioPerLandmark() {
    return withRatio(
        "ratioPerLandmark",
        copy -> {
          copy.landmarks = null;
          copy.storedLandmarks = true;
        });
  }

  /**
   * The rival must be another landmark than the best, by ids that the caller keeps.
   *
   * @param landmarkOf gives the landmark of an image and row, or a negative number if it has none
   */
  public MatchOptions ratioPerLandmark(IntBinaryOperator landmarkOf) {
    return withRatio(
        "ratioPerLandmark", copy -> copy.landmarks = requireNonNull(landmarkOf, "landmarkOf"));
  }

  /**
   * Takes the ratio, the cap and the reported distance on angles in radians, as COLMAP does: the
   * arc cosine of the inner product over {@code length} squared. COLMAP's SIFT has length 512.
   */
  public MatchOptions onAngles(float length) {
    return with(copy -> copy.angularLength = positive("the descriptor length", length));
  }

  /** Considers only the pairs that the filter allows. */
  public MatchOptions filteredBy(PairFilter pairFilter) {
    return with(copy -> copy.filter = requireNonNull(pairFilter, "filter"));
  }

  /** Like {@link #filteredBy}, but a filter that was set before must allow the pair too. */
  public MatchOptions alsoFilteredBy(PairFilter pairFilter) {
    requireNonNull(pairFilter, "filter");
    return filteredBy(filter == null ? pairFilter : new Both(pairFilter, filter));
  }

  @SuppressWarnings("serial") // Serializable if the caller's filters are.
  private record Both(PairFilter first, PairFilter second) implements PairFilter, Serializable {
    @Override
    public boolean allows(int query, int image, int row) {
      return first.allows(query, image, row) && second.allows(query, image, row);
    }
  }

  /** Considers only the train keypoints in each query's region. For one pair of images. */
  public MatchOptions guidedBy(Guide regions) {
    return with(copy -> copy.guide = requireNonNull(regions, "guide"));
  }

  Criteria criteria() {
    return new Criteria(
        hasRatio() ? new RatioTest(ratio) : null,
        mutual,
        twoWayRatio,
        maxDistance,
        oneToOne,
        best,
        rotationHistogram,
        localAgreement,
        rivalPixels,
        perImage,
        angularLength,
        landmarks,
        storedLandmarks,
        filter,
        guide == null ? null : guide.regions());
  }

  private boolean hasRatio() {
    return !Float.isNaN(ratio);
  }

  static float positive(String what, float value) {
    if (!(value > 0 && Float.isFinite(value))) {
      throw new IllegalArgumentException(
          what + " must be a finite number above 0, but is " + value);
    }
    return value;
  }

  private MatchOptions withRatio(String option, Consumer<MatchOptions> change) {
    if (!hasRatio()) {
      throw new IllegalArgumentException(option + " needs a ratio; start from MatchOptions.ratio");
    }
    return with(change);
  }

  private MatchOptions with(Consumer<MatchOptions> change) {
    MatchOptions copy = new MatchOptions();
    copy.ratio = ratio;
    copy.mutual = mutual;
    copy.twoWayRatio = twoWayRatio;
    copy.maxDistance = maxDistance;
    copy.oneToOne = oneToOne;
    copy.best = best;
    copy.rotationHistogram = rotationHistogram;
    copy.localAgreement = localAgreement;
    copy.rivalPixels = rivalPixels;
    copy.perImage = perImage;
    copy.angularLength = angularLength;
    copy.landmarks = landmarks;
    copy.storedLandmarks = storedLandmarks;
    copy.filter = filter;
    copy.guide = guide;
    change.accept(copy);
    return copy;
  }
}

package org.tiepoint.match.internal.select;

import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.match.PairFilter;
import org.tiepoint.search.internal.Goal;
import org.tiepoint.search.internal.RatioTest;

/** The values of a {@code MatchOptions}, which documents them. */
public record Criteria(
    @Nullable RatioTest ratioTest,
    boolean mutual,
    boolean twoWayRatio,
    float maxDistance,
    boolean oneToOne,
    int best,
    boolean rotationHistogram,
    LocalAgreement localAgreement,
    float rivalPixels,
    boolean perImage,
    float angularLength,
    @Nullable IntBinaryOperator landmarks,
    boolean storedLandmarks,
    @Nullable PairFilter filter,
    @Nullable Regions regions) {
  boolean allows(int query, int image, int row) {
    return filter == null || filter.allows(query, image, row);
  }

  /** Whether the second neighbour alone decides the ratio test. */
  boolean anyRowIsRival() {
    return landmarks == null && !storedLandmarks && rivalPixels == 0 && !perImage;
  }

  /** Whether a query that fails the ratio test is of no further use. */
  boolean ratioDecides() {
    return ratioTest != null && anyRowIsRival() && localAgreement != LocalAgreement.SUFFICIENT;
  }

  public Goal goal() {
    if (localAgreement != LocalAgreement.IGNORED && !ratioDecides()) {
      // The filter ranks matches by their ratio, and keeps few of those that do not stand out.
      return Goal.TWO_FOR_ANY_RATIO;
    } else if (ratioTest == null) {
      return Goal.nearest(1);
    }
    return anyRowIsRival() ? Goal.passing(ratioTest) : Goal.TWO_FOR_ANY_RATIO;
  }
}

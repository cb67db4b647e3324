package org.tiepoint.match.internal.select;

import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.index.internal.Demand;
import org.tiepoint.kernel.internal.collect.RatioTest;
import org.tiepoint.match.PairFilter;

/** The values of a {@code MatchOptions}, which documents them. */
public record Criteria(
    @Nullable RatioTest ratioTest,
    boolean mutual,
    boolean twoWayRatio,
    float maxDistance,
    boolean oneToOne,
    int best,
    boolean rotationHistogram,
    float rivalPixels,
    boolean perImage,
    float angularLength,
    @Nullable IntBinaryOperator landmarks,
    boolean storedLandmarks,
    @Nullable PairFilter filter,
    @Nullable Regions regions) {
  /** The neighbours that each query needs. */
  public int k() {
    return ratioTest == null ? 1 : 2;
  }

  boolean allows(int query, int image, int row) {
    return filter == null || filter.allows(query, image, row);
  }

  /** Whether the second neighbour alone decides the ratio test. */
  boolean anyRowIsRival() {
    return landmarks == null && !storedLandmarks && rivalPixels == 0 && !perImage;
  }

  public Demand demand() {
    return new Demand(k(), ratioTest != null && anyRowIsRival() ? ratioTest.ratio() : 1);
  }
}

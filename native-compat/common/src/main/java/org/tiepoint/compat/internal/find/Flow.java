package org.tiepoint.compat.internal.find;

/**
 * Small, smooth shifts that lay one plane on another. They take up what a warp cannot: the letters
 * of a screen of another density, a bent page, or a little depth.
 */
record Flow(Plane right, Plane down) {
  private static final int STEPS = 4;

  /** A shift is shared by about a letter, and so cannot turn one letter into another. */
  private static final double WINDOW = 4;

  /** Slopes under a level or two a pixel are noise, and move nothing. */
  private static final double NOISE = 3;

  /** Along an edge nothing tells the shift, and this keeps it small. */
  private static final double DAMPING = 0.05;

  /** Both planes are blurred, and alike in light. No shift is over the limit, in pixels. */
  static Flow between(Plane moving, Plane fixed, Plane weights, double limit) {
    Plane slopeX = fixed.slope(1, 0);
    Plane slopeY = fixed.slope(0, 1);
    Plane xx = pooled(slopeX, slopeX, weights);
    Plane xy = pooled(slopeX, slopeY, weights);
    Plane yy = pooled(slopeY, slopeY, weights);
    Flow flow = new Flow(fixed.with(i -> 0), fixed.with(i -> 0));
    for (int step = 0; step < STEPS; step++) {
      Flow last = flow;
      Plane moved = last.apply(moving);
      // Each window is solved for its whole shift, which keeps the shifts smooth.
      Plane gap =
          fixed.with(
              i ->
                  fixed.at(i)
                      - moved.at(i)
                      + slopeX.at(i) * last.right.at(i)
                      + slopeY.at(i) * last.down.at(i));
      Plane pullX = pooled(slopeX, gap, weights);
      Plane pullY = pooled(slopeY, gap, weights);
      flow =
          new Flow(
              solved(xx, yy, xy, pullX, pullY, limit), solved(yy, xx, xy, pullY, pullX, limit));
    }
    return flow;
  }

  private static Plane pooled(Plane one, Plane other, Plane weights) {
    return one.with(i -> one.at(i) * other.at(i) * weights.at(i)).blurred(WINDOW);
  }

  private static Plane solved(
      Plane own, Plane other, Plane mixed, Plane pull, Plane otherPull, double limit) {
    return own.with(
        i -> {
          double damping = NOISE + DAMPING * (own.at(i) + other.at(i));
          double a = own.at(i) + damping;
          double b = other.at(i) + damping;
          double shift =
              (b * pull.at(i) - mixed.at(i) * otherPull.at(i))
                  / (a * b - mixed.at(i) * mixed.at(i));
          return Math.max(-limit, Math.min(limit, shift));
        });
  }

  Plane apply(Plane plane) {
    return plane.shifted(right, down);
  }
}

package org.tiepoint.compat.internal.find;

/** The change of contrast and brightness that best turns one plane into another. */
record Lighting(double gain, double offset) {
  static Lighting between(Plane from, Plane to, Plane weights) {
    double fromMean = weights.mean(from::at);
    double toMean = weights.mean(to::at);
    double variance = weights.mean(i -> (from.at(i) - fromMean) * (from.at(i) - fromMean));
    double covariance = weights.mean(i -> (from.at(i) - fromMean) * (to.at(i) - toMean));
    double gain = variance > 0 ? covariance / variance : 0;
    return new Lighting(gain, toMean - gain * fromMean);
  }

  /** The same by the two spreads alone, which a poor fit does not shrink. */
  static Lighting bySpread(Plane from, Plane to, Plane weights) {
    double fromMean = weights.mean(from::at);
    double toMean = weights.mean(to::at);
    double variance = weights.mean(i -> (from.at(i) - fromMean) * (from.at(i) - fromMean));
    double gain =
        variance > 0
            ? Math.sqrt(weights.mean(i -> (to.at(i) - toMean) * (to.at(i) - toMean)) / variance)
            : 0;
    return new Lighting(gain, toMean - gain * fromMean);
  }

  /** What no lighting of one plane explains in the other. */
  static Plane leftOver(Plane from, Plane to, Plane weights) {
    Plane lit = between(from, to, weights).apply(from);
    return to.with(i -> to.at(i) - lit.at(i));
  }

  Plane apply(Plane plane) {
    return plane.with(i -> gain * plane.at(i) + offset);
  }
}

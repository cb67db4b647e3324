package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.List;

/**
 * An object and a place, pixel on pixel, in the object's frame and with the detail of the coarser.
 *
 * @param expected the object's channels, on the place's ground where it is transparent
 * @param seen the place's channels. Both have only luma if either image is grey
 * @param weights 1 where the pixels count, and 0 elsewhere
 * @param withRim the same with the outermost pixels, which resampling mixes with what lies beside
 * @param inView the share of the object that the scene has and does not mask
 */
record Overlay(
    List<Plane> expected, List<Plane> seen, Plane weights, Plane withRim, double inView) {
  /** A pixel counts if a mask leaves it this bright. */
  private static final int WHOLLY = 250;

  /** A frame's pixel is the mean of at most so many samples each way. */
  private static final int MOST_SAMPLES = 8;

  /** A narrower frame cannot spare its rim. */
  private static final int LEAST_SIDE = 4;

  static Overlay of(Picture object, Picture scene, Warp warp, double mostPixels) {
    double scale = warp.scale(object.width() / 2.0, object.height() / 2.0);
    double detail = Math.min(Math.min(1, scale), Math.sqrt(mostPixels / object.luma().area()));
    Plane frame =
        new Plane(
            (int) Math.max(1, Math.round(object.width() * detail)),
            (int) Math.max(1, Math.round(object.height() * detail)));
    // Where the scene is the coarser, the frame lies on its pixels, which then lose nothing.
    boolean onScene = warp.isUpright() && Math.abs(detail - scale) < 1e-9;
    double left = onScene ? Math.rint(warp.x(0, 0)) - warp.x(0, 0) : 0;
    double top = onScene ? Math.rint(warp.y(0, 0)) - warp.y(0, 0) : 0;
    Warp toObject = Warp.upright(1 / detail, left / detail, top / detail);
    Warp toScene = toObject.then(warp);
    Raster alpha = object.alpha();
    List<Plane> expected = new ArrayList<>();
    List<Plane> seen = new ArrayList<>();
    for (int c = 0; c < Math.min(object.channels().size(), scene.channels().size()); c++) {
      expected.add(sample(object.laidOn(0, c), toObject, frame));
      seen.add(sample(scene.channels().get(c), toScene, frame));
    }
    boolean mixed = !warp.isWholeShift() && Math.min(frame.width(), frame.height()) > LEAST_SIDE;
    Plane wanted = counted(object, toObject, frame, mixed ? 1 : 0);
    Plane shown = counted(scene, toScene, frame, mixed ? 1 : 0);
    Plane withRim = frame.with(i -> wanted.at(i) * shown.at(i));
    Plane weights = mixed ? withRim.withoutBorder() : withRim;
    if (alpha != null) {
      Plane opacity = sample(alpha, toObject, frame);
      expected =
          new Ground(frame.with(i -> opacity.at(i) / Raster.WHITE), withRim).under(expected, seen);
    }
    return new Overlay(expected, seen, weights, withRim, wanted.mean(shown::at));
  }

  private static Plane counted(Picture picture, Warp toPicture, Plane frame, int maskMargin) {
    Plane inside = new Plane(frame.width(), frame.height());
    for (int y = 0; y < frame.height(); y++) {
      for (int x = 0; x < frame.width(); x++) {
        double u = toPicture.x(x + 0.5, y + 0.5);
        double v = toPicture.y(x + 0.5, y + 0.5);
        boolean within = u >= 0 && v >= 0 && u <= picture.width() && v <= picture.height();
        inside.values()[y * frame.width() + x] = within ? 1 : 0;
      }
    }
    Raster mask = picture.mask();
    if (mask == null) {
      return inside;
    }
    Plane kept = sample(mask, toPicture, frame);
    Plane leftOut = frame.with(i -> kept.at(i) < WHOLLY ? 1 : 0).dilated(maskMargin);
    return frame.with(i -> inside.at(i) * (1 - leftOut.at(i)));
  }

  private static Plane sample(Raster image, Warp toImage, Plane frame) {
    double span = toImage.scale(frame.width() / 2.0, frame.height() / 2.0);
    int samples = (int) Math.max(1, Math.min(MOST_SAMPLES, Math.ceil(span - 0.1)));
    Plane result = new Plane(frame.width(), frame.height());
    for (int row = 0; row < samples * frame.height(); row++) {
      double y = (row + 0.5) / samples;
      int first = row / samples * frame.width();
      for (int column = 0; column < samples * frame.width(); column++) {
        double x = (column + 0.5) / samples;
        result.values()[first + column / samples] +=
            image.sample(toImage.x(x, y), toImage.y(x, y)) / (samples * samples);
      }
    }
    return result;
  }

  /** A channel of the place, whose rim is kept within the tones that the object has there. */
  Plane seenAlone(int channel) {
    Plane place = seen.get(channel);
    Plane low = expected.get(channel).lowest(1, withRim);
    Plane high = expected.get(channel).highest(1, withRim);
    return place.with(
        i ->
            withRim.at(i) > weights.at(i)
                ? Math.max(low.at(i), Math.min(high.at(i), place.at(i)))
                : place.at(i));
  }

  boolean hasColour() {
    return seen.size() > 1;
  }
}

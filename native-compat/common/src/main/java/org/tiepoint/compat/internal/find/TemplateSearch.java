package org.tiepoint.compat.internal.find;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.tiepoint.compat.internal.find.Aligner.Aligned;

/**
 * Proposes the upright places of one image of an object. Each size is matched where the scene's
 * pyramid makes the object small, and only the peaks are aligned in more detail.
 */
final class TemplateSearch {
  static final Comparator<Aligned> BEST_FIRST =
      Comparator.comparingDouble(aligned -> -aligned.correlation());

  /** Screens differ in density by up to three to one. */
  private static final double MOST_SCALE = 3;

  /** A template has at least so many pixels that count, and under twice as many. */
  private static final int TEMPLATE_PIXELS = 200;

  /** And its shorter side has these, where the scene shows as many. */
  private static final int TEMPLATE_SIDE = 7;

  /**
   * Text and its shadow cancel when shrunk. Under this share of its variance, it is shrunk less.
   */
  private static final double CONTRAST_KEPT = 0.06;

  /** From one size to the next, a template's longer side grows by so many pixels. */
  private static final double GROWTH = 2.2;

  /** But by at least this share, which bounds the number of sizes. */
  private static final double LEAST_GROWTH = 0.03;

  /** Any object is sought down to this scale, and one with enough detail down to the others. */
  private static final double ALWAYS_SOUGHT = 0.75;

  private static final double[] SMALLER_SCALES = {2 / 3.0, 1 / 2.0, 2 / 5.0, 1 / MOST_SCALE};

  /** Text that keeps a smaller share of its edges is a blur, and like any other. */
  private static final double DETAIL_KEPT = 0.55;

  /** Shrunk to fewer pixels than these, one icon is like many. */
  private static final int FEWEST_PIXELS_SHOWN = 130;

  /** A blank area of the object's mean tone fits by 0.5. */
  private static final double LEAST_FIT = 0.55;

  /** A busy ground leaves transparent artwork this much of its correlation. */
  private static final double LEAST_CORRELATION = 0.4;

  /** A warp that aligning has shrunk to this share of the least scale is on something else. */
  private static final double COLLAPSED = 0.93;

  /** From this fit on, a peak at the object's own size needs no aligning. */
  private static final double EXACT_FIT = 0.995;

  private static final int INEXACT_PEAKS = 8;

  /** The peaks of one size are aligned until so many in a row have come to nothing. */
  private static final int PATIENCE = 30;

  /** A blurred copy correlates by this much, even if a screen of another density drew it. */
  private static final double COARSE_CORRELATION = 0.8;

  /** In full detail, that screen's text may be a pixel off. */
  private static final double FINE_CORRELATION = 0.6;

  /** That does not show in a large object, which is aligned shrunk and costs much to grade. */
  private static final double SHRUNK_CORRELATION = 0.85;

  /** A warp that puts no corner further than this from a whole shift is that shift. */
  private static final double SNAP = 0.2;

  /** The template of one size, for one level of the scene. It lacks a border of one pixel. */
  private record Rung(double scale, int level, Template template) {}

  private final Vision<?> vision;
  private final int width;
  private final int height;
  private final Template whole;
  private final Aligner aligner;
  private final List<Rung> rungs = new ArrayList<>();

  /** The object's level that is as small as a template. */
  private final int coarsest;

  private final double leastScale;

  TemplateSearch(Vision<?> vision, Template whole) {
    this.vision = vision;
    this.whole = whole;
    Raster object = whole.pixels();
    Raster mask = whole.mask();
    width = object.width();
    height = object.height();
    aligner =
        new Aligner(new Pyramid(vision, object), mask == null ? null : new Pyramid(vision, mask));
    int counted = mask == null ? object.area() : mask.countAtLeast(1);
    double shrink = shrink(object, counted);
    coarsest = (int) Math.max(0, Pyramid.levelOf(shrink));
    double growth = 1 + Math.max(LEAST_GROWTH, GROWTH * shrink / Math.max(width, height));
    leastScale = leastScale(object, counted);
    int steps = (int) Math.ceil(StrictMath.log(MOST_SCALE / leastScale) / StrictMath.log(growth));
    for (int step = 0; step <= steps; step++) {
      double scale = leastScale * StrictMath.pow(MOST_SCALE / leastScale, (double) step / steps);
      int level = (int) Math.max(0, Pyramid.levelOf(scale * shrink));
      int across = (int) Math.round(width * scale / Pyramid.shrink(level));
      int down = (int) Math.round(height * scale / Pyramid.shrink(level));
      if (Math.min(across, down) > 2) {
        Raster kept = mask == null ? null : inner(mask, across, down).atLeast(Template.COUNTED);
        rungs.add(
            new Rung(
                scale, level, new Template(inner(object, across, down), kept, whole.correlates())));
      }
    }
  }

  /** How many times smaller than the object its templates are. */
  private double shrink(Raster object, int counted) {
    double shrink =
        Math.min(
            Math.sqrt((double) counted / TEMPLATE_PIXELS),
            (double) Math.min(width, height) / TEMPLATE_SIDE);
    Raster small =
        vision.blurred(
            vision.resized(
                object,
                (int) Math.ceil(width / Math.max(1, shrink)),
                (int) Math.ceil(height / Math.max(1, shrink))));
    boolean fades =
        small.energy(null) / small.area() < CONTRAST_KEPT * object.energy(null) / object.area();
    return fades && shrink > 2 ? shrink / 2 : shrink;
  }

  /** The least at which the object can still be told from others. */
  private double leastScale(Raster object, int counted) {
    double least = ALWAYS_SOUGHT;
    for (double scale : SMALLER_SCALES) {
      Raster small =
          vision.resized(object, (int) Math.ceil(scale * width), (int) Math.ceil(scale * height));
      if (counted * scale * scale < FEWEST_PIXELS_SHOWN
          || small.variation() < DETAIL_KEPT * scale * object.variation()) {
        break;
      }
      least = scale;
    }
    return least;
  }

  private Raster inner(Raster image, int across, int down) {
    return vision
        .blurred(vision.resized(image, across, down))
        .cropped(new Box(1, 1, across - 2, down - 2));
  }

  /** Best first. If none is good, the best of the bad ones, to tell how near it came. */
  List<Aligned> propose(Sight scene) {
    Pyramid pyramid = scene.pyramid();
    List<Aligned> proposed = atOwnSize(scene.pattern());
    List<Aligned> rough = new ArrayList<>();
    for (Rung rung : rungs) {
      alignPeaks(rung, pyramid, rough);
    }
    rough.sort(BEST_FIRST);
    Neighbourhoods seen = new Neighbourhoods(width, height);
    proposed.stream().filter(own -> own.correlation() > 1).forEach(exact -> seen.add(exact.warp()));
    for (Aligned start : rough) {
      if (start.correlation() < COARSE_CORRELATION) {
        break;
      } else if (!seen.hasSame(start.warp(), Pyramid.shrink(coarsest) / 2)) {
        seen.add(start.warp());
        Aligned fine = refine(start.warp(), pyramid);
        if (fine.correlation() >= (aligner.isShrunk() ? SHRUNK_CORRELATION : FINE_CORRELATION)) {
          proposed.add(fine);
        }
      }
    }
    if (proposed.isEmpty() && !rough.isEmpty()) {
      proposed.add(refine(rough.get(0).warp(), pyramid));
    }
    proposed.sort(BEST_FIRST);
    return proposed;
  }

  /**
   * In full detail, so that no exact copy is lost among its look-alikes. Those rank first. A busy
   * ground leaves no fit exact and misleads aligning, so the best few correlations follow.
   */
  private List<Aligned> atOwnSize(Raster scene) {
    List<Template.Peak> peaks =
        whole.peaks(vision, scene, whole.correlates() ? LEAST_CORRELATION : EXACT_FIT);
    List<Aligned> kept = new ArrayList<>();
    for (Template.Peak peak : peaks) {
      boolean exact = peak.fit() >= EXACT_FIT;
      if (exact || kept.size() < INEXACT_PEAKS) {
        kept.add(new Aligned(Warp.upright(1, peak.x(), peak.y()), (exact ? 1 : 0) + peak.fit()));
      }
    }
    return kept;
  }

  private void alignPeaks(Rung rung, Pyramid pyramid, List<Aligned> into) {
    Raster image = pyramid.level(rung.level);
    Raster pixels = rung.template.pixels();
    List<Template.Peak> peaks =
        rung.template.peaks(vision, image, whole.correlates() ? LEAST_CORRELATION : LEAST_FIT);
    for (int i = 0, failures = 0; i < peaks.size() && failures < PATIENCE; i++) {
      double x = (peaks.get(i).x() + pixels.width() / 2.0) * pyramid.width() / image.width();
      double y = (peaks.get(i).y() + pixels.height() / 2.0) * pyramid.height() / image.height();
      Warp start =
          Warp.upright(rung.scale, x - rung.scale * width / 2, y - rung.scale * height / 2);
      Aligned aligned =
          aligner.align(start, Math.max(coarsest, aligner.finestLevel(rung.scale)), pyramid);
      boolean inRange = aligned.warp().scale(0, 0) > COLLAPSED * leastScale;
      if (inRange) {
        into.add(aligned);
      }
      failures = inRange && aligned.correlation() >= COARSE_CORRELATION ? 0 : failures + 1;
    }
  }

  /** Aligns an upright warp in ever more detail. */
  Aligned refine(Warp start, Pyramid scene) {
    int finest = aligner.finestLevel(start.scale(0, 0));
    Aligned aligned = new Aligned(start, 1);
    int level = coarsest;
    do {
      level = Math.max(finest, level - 2);
      aligned = aligner.align(aligned.warp(), level, scene);
    } while (level > finest && aligned.correlation() >= FINE_CORRELATION);
    return new Aligned(snapped(aligned.warp()), aligned.correlation());
  }

  private Warp snapped(Warp warp) {
    Warp shift = Warp.upright(1, Math.rint(warp.x(0, 0)), Math.rint(warp.y(0, 0)));
    return warp.distance(shift, width, height) <= SNAP ? shift : warp;
  }
}

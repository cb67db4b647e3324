package org.tiepoint.bench.find;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect2d;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.find.Place;
import org.tiepoint.opencv.ObjectFinder;

/** The two ways to find an object. Each prepares it once, and then gives its places on a screen. */
enum Seeker {
  FINDER {
    @Override
    Function<Mat, List<Rect2d>> prepare(Mat object) {
      ObjectFinder finder = ObjectFinder.of(object);
      return screen -> finder.find(screen).places().stream().map(Seeker::box).toList();
    }
  },

  /**
   * The best correlation in grey, at scales from 0.75 to 3 in steps of a tenth. The finder tries
   * more.
   */
  LOOP {
    private static final int STEPS_UP = 11;
    private static final int STEPS_DOWN = 3;
    private static final double LEAST_CORRELATION = 0.9;

    @Override
    Function<Mat, List<Rect2d>> prepare(Mat object) {
      List<Mat> templates = new ArrayList<>();
      for (int step = -STEPS_DOWN; step <= STEPS_UP; step++) {
        double scale = Math.pow(3, (double) step / STEPS_UP);
        Mat template = new Mat();
        Imgproc.cvtColor(object, template, Imgproc.COLOR_BGR2GRAY);
        Imgproc.resize(
            template,
            template,
            new Size(),
            scale,
            scale,
            step < 0 ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR);
        templates.add(template);
      }
      return screen -> best(templates, screen);
    }

    private List<Rect2d> best(List<Mat> templates, Mat screen) {
      try (MatScope scope = new MatScope()) {
        Mat grey = scope.empty();
        Mat fits = scope.empty();
        Imgproc.cvtColor(screen, grey, Imgproc.COLOR_BGR2GRAY);
        double best = LEAST_CORRELATION;
        List<Rect2d> found = List.of();
        for (Mat template : templates) {
          if (template.cols() <= grey.cols() && template.rows() <= grey.rows()) {
            Imgproc.matchTemplate(grey, template, fits, Imgproc.TM_CCOEFF_NORMED);
            Core.MinMaxLocResult peak = Core.minMaxLoc(fits);
            if (peak.maxVal > best) {
              best = peak.maxVal;
              found = List.of(new Rect2d(peak.maxLoc, template.size()));
            }
          }
        }
        return found;
      }
    }
  };

  abstract Function<Mat, List<Rect2d>> prepare(Mat object);

  private static Rect2d box(Place place) {
    return new Rect2d(
        new Point(place.corners().get(0).x(), place.corners().get(0).y()),
        new Point(place.corners().get(2).x(), place.corners().get(2).y()));
  }
}

package org.tiepoint.bench.find;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.MatOfByte;
import org.opencv.core.MatOfInt;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Rect2d;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.MatScope;

/**
 * A screen on which a cut is sought.
 *
 * @param source the screen before it was scaled or compressed, whose pixels say where copies are
 */
record Showing(String kind, Mat screen, Mat source, double scale, boolean present) {
  private static final String ANOTHER = "Another program";

  /** Pixels by which a side of a right place may be off, at the object's own scale. */
  private static final double SLACK = 2;

  /** Levels by which an altered part must differ on average. */
  private static final double LEAST_CHANGE = 25;

  /** The scope owns all their images. */
  static List<Showing> of(Cut cut, Mat another, MatScope scope) {
    Mat own = cut.screenshot();
    Mat without = changed(cut, part -> part.setTo(new Scalar(part.get(0, 0))), scope);
    Mat altered = changed(cut, Showing::alter, scope);
    Mat disabled = changed(cut, Showing::disable, scope);
    return List.of(
        new Showing("Own scale", own, own, 1, true),
        scaled("Scaled by", own, 0.75, Imgproc.INTER_AREA, true, scope),
        scaled("Scaled by", own, 0.9, Imgproc.INTER_LINEAR, true, scope),
        scaled("Scaled by", own, 1.25, Imgproc.INTER_CUBIC, true, scope),
        scaled("Scaled by", own, 1.5, Imgproc.INTER_LINEAR, true, scope),
        scaled("Scaled by", own, 2, Imgproc.INTER_LANCZOS4, true, scope),
        new Showing("JPEG of quality 75", compressed(own, scope), own, 1, true),
        new Showing("Painted out", without, without, 1, false),
        scaled("Painted out, and scaled by", without, 0.75, Imgproc.INTER_AREA, false, scope),
        new Showing("A part altered", altered, altered, 1, false),
        scaled("A part altered, and scaled by", altered, 1.25, Imgproc.INTER_CUBIC, false, scope),
        new Showing("Disabled", disabled, disabled, 1, false),
        new Showing(ANOTHER, another, another, 1, false));
  }

  private static Showing scaled(
      String kind, Mat source, double scale, int method, boolean present, MatScope scope) {
    Mat screen = scope.empty();
    Imgproc.resize(source, screen, new Size(), scale, scale, method);
    return new Showing(
        String.format(Locale.ROOT, "%s %.2f", kind, scale), screen, source, scale, present);
  }

  private static Mat compressed(Mat image, MatScope scope) {
    MatOfByte file = scope.own(new MatOfByte());
    Imgcodecs.imencode(
        ".jpg", image, file, scope.own(new MatOfInt(Imgcodecs.IMWRITE_JPEG_QUALITY, 75)));
    return scope.own(Imgcodecs.imdecode(file, Imgcodecs.IMREAD_COLOR));
  }

  /** The screenshot with every copy of the cut changed. */
  private static Mat changed(Cut cut, Consumer<Mat> change, MatScope scope) {
    Mat screen = scope.own(cut.screenshot().clone());
    Mat fits = scope.empty();
    Imgproc.matchTemplate(screen, scope.own(cut.pixels()), fits, Imgproc.TM_CCOEFF_NORMED);
    float[] values = new float[(int) fits.total()];
    fits.get(0, 0, values);
    int columns = fits.cols();
    List<Rect> copies = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (values[i] > 0.7 && cut.isAt(screen, i % columns, i / columns)) {
        copies.add(new Rect(i % columns, i / columns, cut.box().width, cut.box().height));
      }
    }
    copies.forEach(copy -> change.accept(scope.own(screen.submat(copy))));
    return screen;
  }

  /** Turns over the letter's worth of the middle that this changes most, or else inverts it. */
  private static void alter(Mat part) {
    try (MatScope scope = new MatScope()) {
      int side = Math.min(10, part.height() - 6);
      int top = (part.height() - side) / 2;
      Mat chosen = part;
      double most = -1;
      Mat turned = scope.empty();
      for (int x = 3; x + 8 <= part.width() - 3; x++) {
        Mat letter = scope.own(part.submat(new Rect(x, top, 8, side)));
        Core.flip(letter, turned, -1);
        // A symmetric mark only moves when it is turned, which is no change.
        double change = Double.MAX_VALUE;
        for (int i = 0; i < 9; i++) {
          Mat beside = scope.own(part.submat(new Rect(x + i % 3 - 1, top + i / 3 - 1, 8, side)));
          change = Math.min(change, Core.norm(beside, turned, Core.NORM_L1) / letter.total() / 3);
        }
        chosen = change > most ? letter : chosen;
        most = Math.max(most, change);
      }
      if (most > LEAST_CHANGE) {
        Core.flip(chosen, chosen, -1);
      } else {
        Core.bitwise_not(chosen, chosen);
      }
    }
  }

  /** Grey, and half faded into its ground. */
  private static void disable(Mat part) {
    try (MatScope scope = new MatScope()) {
      Mat grey = scope.empty();
      Imgproc.cvtColor(part, grey, Imgproc.COLOR_BGR2GRAY);
      grey.convertTo(grey, -1, 0.5, grey.get(0, 0)[0] / 2);
      Imgproc.cvtColor(grey, part, Imgproc.COLOR_GRAY2BGR);
    }
  }

  /** Whether a place shows the same thing in other pixels, which is neither right nor wrong. */
  boolean isTwin(Cut cut, Rect2d place) {
    Point centre =
        new Point((place.x + place.width / 2) / scale, (place.y + place.height / 2) / scale);
    return !kind.equals(ANOTHER) && cut.twins().stream().anyMatch(twin -> twin.contains(centre));
  }

  /** Whether a place is that of any copy. */
  boolean isCopy(Cut cut, Rect2d place) {
    for (int i = 0; i < 25; i++) {
      int x = (int) Math.round(place.x / scale) + i % 5 - 2;
      int y = (int) Math.round(place.y / scale) + i / 5 - 2;
      if (covers(cut, place, x, y) && cut.isAt(source, x, y)) {
        return true;
      }
    }
    return false;
  }

  private boolean covers(Cut cut, Rect2d place, int x, int y) {
    // A loop's steps leave the far ends of a long object further off.
    double slack = Math.max(SLACK, 0.05 * cut.box().width);
    return Math.abs(place.x / scale - x) <= slack
        && Math.abs(place.y / scale - y) <= SLACK
        && Math.abs(place.br().x / scale - x - cut.box().width) <= slack
        && Math.abs(place.br().y / scale - y - cut.box().height) <= SLACK;
  }
}

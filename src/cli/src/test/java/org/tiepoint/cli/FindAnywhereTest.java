package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Place;
import org.tiepoint.opencv.ObjectFinder;

/** Any icon, anywhere on a screen of any scale, beside its look-alike. */
class FindAnywhereTest {
  private static final int SIDE = 28;

  @Property(tries = 25, seed = "1")
  void theIconIsFoundAndItsLookAlikeIsNot(
      @ForAll long seed,
      @ForAll @IntRange(max = 30) int left,
      @ForAll @IntRange(max = 30) int top,
      @ForAll @IntRange(min = 75, max = 200) int percent) {
    Natives.load();
    Mat icon = icon(new Random(seed));
    Mat badged = icon.clone();
    Imgproc.circle(badged, new Point(21, 6), 3, new Scalar(0, 0, 220), -1);
    Mat screen = new Mat(60, 100, CvType.CV_8UC3, Scalar.all(240));
    icon.copyTo(screen.submat(new Rect(left, top, SIDE, SIDE)));
    badged.copyTo(screen.submat(new Rect(66, 15, SIDE, SIDE)));
    double scale = percent / 100.0;
    Imgproc.resize(
        screen,
        screen,
        new Size(),
        scale,
        scale,
        scale < 1 ? Imgproc.INTER_AREA : Imgproc.INTER_LINEAR);
    List<Place> places =
        ObjectFinder.of(icon, FindOptions.defaults().upright()).find(screen).places();
    assertThat(places).hasSize(1);
    assertThat(places.get(0).corners().get(0).x() / scale).isCloseTo(left, within(1.0));
    assertThat(places.get(0).corners().get(2).y() / scale).isCloseTo(top + SIDE, within(1.0));
  }

  private static Mat icon(Random random) {
    Mat icon = new Mat(SIDE, SIDE, CvType.CV_8UC3, Scalar.all(240));
    Imgproc.circle(icon, new Point(13, 15), 9, Scalar.all(60), 1, Imgproc.LINE_AA);
    for (int i = 0; i < 3; i++) {
      Scalar ink = new Scalar(random.nextInt(200), random.nextInt(150), random.nextInt(80));
      Imgproc.line(icon, spot(random), spot(random), ink, 2, Imgproc.LINE_AA);
    }
    return icon;
  }

  private static Point spot(Random random) {
    return new Point(4 + random.nextInt(SIDE - 8), 4 + random.nextInt(SIDE - 8));
  }
}

package org.tiepoint.bench.find;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;

/**
 * An icon, a button or a label of a screenshot, which a seeded rule chose.
 *
 * @param twins where the screenshot shows the same thing in other pixels. These are model-labelled
 */
record Cut(String name, Mat screenshot, Rect box, List<Rect> twins) {
  private static final int MARGIN = 2;
  private static final int EDGE = 24;

  /** Those of the screenshots that a list names, under the folder of the unpacked packages. */
  static List<Cut> all(Path folder, String set) throws IOException {
    List<Cut> cuts = new ArrayList<>();
    for (String file : lines(set)) {
      Mat screenshot = Images.readColor(folder.resolve(file));
      List<Rect> chosen = new ArrayList<>();
      List<Rect> shapes = blobs(screenshot, 5);
      choose(
          shapes,
          3,
          box -> within(box, 14, 52, 14, 52) && box.width < 1.4 * box.height,
          screenshot,
          chosen);
      choose(blobs(screenshot, 1), 2, box -> within(box, 50, 240, 24, 50), screenshot, chosen);
      choose(shapes, 2, box -> within(box, 40, 200, 14, 24), screenshot, chosen);
      for (Rect box : chosen) {
        String name = file + " " + box.x + " " + box.y;
        cuts.add(new Cut(name, screenshot, box, twins(name)));
      }
    }
    return cuts;
  }

  private static List<Rect> twins(String name) throws IOException {
    return lines("twins").stream()
        .filter(line -> line.startsWith(name + " "))
        .map(
            line ->
                Arrays.stream(line.split(" ", -1), 3, 7).mapToDouble(Double::parseDouble).toArray())
        .map(Rect::new)
        .toList();
  }

  private static List<String> lines(String set) throws IOException {
    try (InputStream list = Cut.class.getResourceAsStream(set + ".txt")) {
      if (list == null) {
        throw new IllegalArgumentException("the sets are tuning and held-out, not " + set);
      }
      return new BufferedReader(new InputStreamReader(list, StandardCharsets.UTF_8))
          .lines()
          .toList();
    }
  }

  private static boolean within(
      Rect box, int minWidth, int maxWidth, int minHeight, int maxHeight) {
    return box.width >= minWidth
        && box.width <= maxWidth
        && box.height >= minHeight
        && box.height <= maxHeight;
  }

  /** The boxes round connected edges, which are joined across gaps narrower than this. */
  private static List<Rect> blobs(Mat screenshot, int gap) {
    try (MatScope scope = new MatScope()) {
      Mat edges = scope.empty();
      Imgproc.cvtColor(screenshot, edges, Imgproc.COLOR_BGR2GRAY);
      Imgproc.morphologyEx(
          edges, edges, Imgproc.MORPH_GRADIENT, scope.own(Mat.ones(2, 2, CvType.CV_8U)));
      Imgproc.threshold(edges, edges, EDGE, 255, Imgproc.THRESH_BINARY);
      Imgproc.morphologyEx(
          edges, edges, Imgproc.MORPH_CLOSE, scope.own(Mat.ones(1, gap, CvType.CV_8U)));
      Mat stats = scope.empty();
      int count = Imgproc.connectedComponentsWithStats(edges, scope.empty(), stats, scope.empty());
      List<Rect> boxes = new ArrayList<>();
      int[] at = new int[5];
      for (int i = 1; i < count; i++) {
        stats.get(i, 0, at);
        Rect box =
            new Rect(
                at[0] - MARGIN, at[1] - MARGIN, at[2] + 2 * MARGIN - 1, at[3] + 2 * MARGIN - 1);
        if (box.x >= 0 && box.y >= 0 && box.br().x <= edges.cols() && box.br().y <= edges.rows()) {
          boxes.add(box);
        }
      }
      boxes.sort(Comparator.<Rect>comparingInt(box -> box.y).thenComparingInt(box -> box.x));
      Collections.shuffle(boxes, new Random(1));
      return boxes;
    }
  }

  private static void choose(
      List<Rect> boxes, int count, Predicate<Rect> kind, Mat screenshot, List<Rect> chosen) {
    int most = chosen.size() + count;
    for (Rect box : boxes) {
      Cut cut = new Cut("", screenshot, box, List.of());
      if (chosen.size() < most
          && kind.test(box)
          && cut.hasContent()
          && chosen.stream().noneMatch(other -> cut.isAt(screenshot, other.x, other.y))) {
        chosen.add(box);
      }
    }
  }

  /** An empty frame, such as a text field, is no icon and no button. */
  private boolean hasContent() {
    try (MatScope scope = new MatScope()) {
      Mat grey = scope.empty();
      Rect middle =
          new Rect(box.x + box.width / 3, box.y + box.height / 3, box.width / 3, box.height / 3);
      Imgproc.cvtColor(scope.own(screenshot.submat(middle)), grey, Imgproc.COLOR_BGR2GRAY);
      Core.MinMaxLocResult tones = Core.minMaxLoc(grey);
      return tones.maxVal - tones.minVal > 2 * EDGE;
    }
  }

  Mat pixels() {
    return screenshot.submat(box);
  }

  /**
   * Whether an image has a copy with its top left there: within the margin, no value is far off.
   */
  boolean isAt(Mat image, int x, int y) {
    if (x < 0 || y < 0 || x + box.width > image.cols() || y + box.height > image.rows()) {
      return false;
    }
    try (MatScope scope = new MatScope()) {
      Mat ours = scope.own(screenshot.submat(inner(box.x, box.y)));
      return Core.norm(ours, scope.own(image.submat(inner(x, y))), Core.NORM_INF) <= EDGE;
    }
  }

  private Rect inner(int x, int y) {
    return new Rect(x + MARGIN, y + MARGIN, box.width - 2 * MARGIN, box.height - 2 * MARGIN);
  }
}

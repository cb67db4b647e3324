package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.features2d.SIFT;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.Features;
import org.tiepoint.opencv.TiepointMatcher;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Transform;
import org.tiepoint.verify.VerifiedImage;

/**
 * Prints the groups of images in a folder that are copies of one picture, also if they were
 * cropped, resized or encoded again. Argument: {@code [FOLDER]}.
 */
public final class GroupDuplicates {
  private static final int CANDIDATES = 10;

  /** Encoding moves a blurred pixel by a few grey levels; another shot moves some by far more. */
  private static final int GREY_LEVELS = 24;

  private static final double MOST_DIFFERING = 0.002;

  /** Two shots that share less of the smaller one lie side by side, and neither is a crop. */
  private static final double LEAST_SHARED = 0.5;

  private GroupDuplicates() {}

  public static void main(String[] args) throws IOException {
    OpenCV.loadLocally();
    List<Path> files = Pictures.list(args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES);
    TiepointMatcher matcher = TiepointMatcher.create();
    SIFT sift = SIFT.create(2000);
    int[] groups = new int[files.size()];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = i;
      Mat image = grey(files.get(i));
      Features features = View.of(image, sift).features();
      // Features propose earlier images, and the pixels tell a copy from a second shot.
      for (VerifiedImage hit :
          matcher.verifier().search(features, CANDIDATES, Geometry.SIMILARITY)) {
        Mat other = grey(files.get(hit.image()));
        if (pixelsAgree(image, other, hit.transform())) {
          join(groups, i, hit.image());
        }
        other.release();
      }
      matcher.core().add(features);
      image.release();
    }
    print(files, groups);
  }

  private static Mat grey(Path file) {
    Mat colour = Pictures.read(file);
    Mat image = Pictures.shrunk(colour, 800);
    Mat grey = new Mat();
    Imgproc.cvtColor(image, grey, Imgproc.COLOR_BGR2GRAY);
    colour.release();
    image.release();
    return grey;
  }

  private static boolean pixelsAgree(Mat image, Mat other, Transform transform) {
    double[] values = transform.matrix();
    Mat map = new Mat(3, 3, CvType.CV_64F);
    map.put(0, 0, values);
    Mat warped = new Mat();
    Mat shared = new Mat(image.size(), CvType.CV_8U, Scalar.all(255));
    Imgproc.warpPerspective(
        image, warped, map, other.size(), Imgproc.INTER_LINEAR, Core.BORDER_REPLICATE);
    Imgproc.warpPerspective(shared, shared, map, other.size(), Imgproc.INTER_NEAREST);
    double scale = Math.hypot(values[0], values[1]);
    int area = Core.countNonZero(shared);

    // The blur hides what only the sharper of the two shows.
    double blur = 2 * Math.max(1, scale);
    Mat difference = new Mat();
    Imgproc.GaussianBlur(warped, warped, new Size(), blur);
    Imgproc.GaussianBlur(other, difference, new Size(), blur);
    Core.absdiff(warped, difference, difference);
    Core.compare(difference, Scalar.all(GREY_LEVELS), difference, Core.CMP_GT);
    int rim = (int) (4 * blur) + 1;
    Imgproc.erode(shared, shared, Mat.ones(rim, rim, CvType.CV_8U));
    Core.bitwise_and(difference, shared, difference);
    int differing = Core.countNonZero(difference);
    List.of(map, warped, shared, difference).forEach(Mat::release);
    return area >= LEAST_SHARED * Math.min((double) other.total(), scale * scale * image.total())
        && differing <= MOST_DIFFERING * area;
  }

  private static void join(int[] groups, int image, int earlier) {
    int from = groups[image];
    int to = groups[earlier];
    for (int i = 0; i <= image; i++) {
      groups[i] = groups[i] == from ? to : groups[i];
    }
  }

  private static void print(List<Path> files, int[] groups) {
    Map<Integer, List<Path>> names = new TreeMap<>();
    for (int i = 0; i < groups.length; i++) {
      names.computeIfAbsent(groups[i], group -> new ArrayList<>()).add(files.get(i).getFileName());
    }
    List<List<Path>> copies = names.values().stream().filter(group -> group.size() > 1).toList();
    copies.forEach(System.out::println);
    System.out.println("Groups of copies: " + copies.size());
  }
}

package org.tiepoint.samples.javacpp;

import static org.bytedeco.opencv.global.opencv_core.vconcat;
import static org.bytedeco.opencv.global.opencv_features2d.NOT_DRAW_SINGLE_POINTS;
import static org.bytedeco.opencv.global.opencv_features2d.drawMatches;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imread;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imwrite;
import static org.bytedeco.opencv.global.opencv_imgproc.FONT_HERSHEY_SIMPLEX;
import static org.bytedeco.opencv.global.opencv_imgproc.LINE_AA;
import static org.bytedeco.opencv.global.opencv_imgproc.putText;

import java.nio.file.Path;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point;
import org.bytedeco.opencv.opencv_core.Scalar;
import org.bytedeco.opencv.opencv_features2d.Feature2D;
import org.bytedeco.opencv.opencv_xfeatures2d.BriefDescriptorExtractor;
import org.bytedeco.opencv.opencv_xfeatures2d.SURF;
import org.tiepoint.javacpp.TiepointMatcher;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/**
 * Matches two images by SURF's floats and by BRIEF's bits, with one matcher, and draws
 * surf-and-brief.png. Arguments: {@code [FIRST [SECOND]]}.
 */
public final class SurfAndBrief {
  private static final Path IMAGES =
      Path.of(System.getProperty("tiepoint.root", "."), "test-images");
  private static final MatchOptions OPTIONS = MatchOptions.ratio(0.75f).twoWayRatio().best(60);

  private record View(Mat image, KeyPointVector points, Mat descriptors) {
    static View of(Mat image, Feature2D detector, Feature2D extractor) {
      View view = new View(image, new KeyPointVector(), new Mat());
      detector.detect(image, view.points);
      extractor.compute(image, view.points, view.descriptors);
      return view;
    }
  }

  private SurfAndBrief() {}

  public static void main(String[] args) {
    Matcher.warmUp();
    Mat first = read(args.length > 0 ? Path.of(args[0]) : IMAGES.resolve("leuvenA.jpg"));
    Mat second = read(args.length > 1 ? Path.of(args[1]) : IMAGES.resolve("leuvenB.jpg"));
    try (TiepointMatcher matcher = TiepointMatcher.create();
        SURF surf = SURF.create();
        BriefDescriptorExtractor brief = BriefDescriptorExtractor.create();
        Mat picture = new Mat()) {
      vconcat(
          match("SURF", matcher, View.of(first, surf, surf), View.of(second, surf, surf)),
          match("BRIEF", matcher, View.of(first, surf, brief), View.of(second, surf, brief)),
          picture);
      if (!imwrite("surf-and-brief.png", picture)) {
        throw new IllegalStateException("cannot write surf-and-brief.png");
      }
      System.out.println("Wrote surf-and-brief.png");
    }
  }

  private static Mat match(String name, TiepointMatcher matcher, View a, View b) {
    DMatchVector good = new DMatchVector();
    matcher.match(a.descriptors, a.points, b.descriptors, b.points, good, OPTIONS);
    String caption = name + ": " + good.size() + " matches";
    System.out.println(caption);

    Mat picture = new Mat();
    drawMatches(
        a.image,
        a.points,
        b.image,
        b.points,
        good,
        picture,
        Scalar.GREEN,
        Scalar.BLACK,
        new BytePointer(),
        NOT_DRAW_SINGLE_POINTS);
    putText(
        picture,
        caption,
        new Point(12, 36),
        FONT_HERSHEY_SIMPLEX,
        1,
        Scalar.RED,
        2,
        LINE_AA,
        false);
    return picture;
  }

  private static Mat read(Path file) {
    Mat image = imread(file.toString());
    if (image.empty()) {
      throw new IllegalArgumentException("cannot read the image " + file);
    }
    return image;
  }
}

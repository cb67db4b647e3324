package outside;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.features2d.SIFT;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.opencv.TiepointMatcher;

/** Given MODEL and two images, saves a model of them. Given MODEL alone, prints its matches. */
public final class Main {
  public static void main(String[] args) {
    OpenCV.loadLocally();
    Path model = Path.of(args[0]);
    if (args.length > 1) {
      save(model, describe(args[1]), describe(args[2]));
    } else {
      print(TiepointMatcher.loadModel(model));
    }
  }

  private static Mat describe(String image) {
    Mat descriptors = new Mat();
    SIFT.create()
        .detectAndCompute(Imgcodecs.imread(image), new Mat(), new MatOfKeyPoint(), descriptors);
    return descriptors;
  }

  private static void save(Path model, Mat first, Mat second) {
    TiepointMatcher matcher = TiepointMatcher.withIndex("kd-forest");
    MatOfDMatch good = new MatOfDMatch();
    matcher.ratioMatch(first, second, good, 0.8f);
    System.out.println(good.rows());
    matcher.add(List.of(first, second));
    for (String syntax : List.of(".xml", ".yml", ".json")) {
      matcher.write(model + syntax);
      matcher.read(model + syntax);
    }
    matcher.saveModel(model);
  }

  private static void print(TiepointMatcher matcher) {
    List<MatOfDMatch> rows = new ArrayList<>();
    matcher.knnMatch(matcher.getTrainDescriptors().get(0), rows, 2);
    for (MatOfDMatch row : rows) {
      DMatch second = row.toArray()[1];
      System.out.println(second.imgIdx + " " + second.trainIdx + " " + second.distance);
    }
  }
}

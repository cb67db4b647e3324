package outside;

import static org.bytedeco.opencv.global.opencv_imgcodecs.imread;

import java.nio.file.Path;
import java.util.List;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.DMatch;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_features2d.BOWImgDescriptorExtractor;
import org.bytedeco.opencv.opencv_features2d.SIFT;
import org.tiepoint.javacpp.TiepointMatcher;

/** Given MODEL and two images, saves a model of them. Given MODEL alone, prints its matches. */
public final class Main {
  public static void main(String[] args) {
    try (PointerScope scope = new PointerScope()) {
      Path model = Path.of(args[0]);
      if (args.length > 1) {
        save(model, describe(args[1]), describe(args[2]));
      } else {
        print(TiepointMatcher.loadModel(model));
      }
    }
  }

  private static Mat describe(String image) {
    Mat descriptors = new Mat();
    SIFT.create().detectAndCompute(imread(image), new Mat(), new KeyPointVector(), descriptors);
    return descriptors;
  }

  private static void save(Path model, Mat first, Mat second) {
    TiepointMatcher matcher = TiepointMatcher.withIndex("kd-forest");
    DMatchVector good = new DMatchVector();
    matcher.ratioMatch(first, second, good, 0.8f);
    System.out.println(good.size());
    matcher.add(new MatVector(first, second));
    for (String syntax : List.of(".xml", ".yml", ".json")) {
      matcher.write(model + syntax);
      matcher.read(model + syntax);
    }
    matcher.saveModel(model);
    // Native code now shares the matcher, which must still be freed only once.
    new BOWImgDescriptorExtractor(matcher).setVocabulary(first);
  }

  private static void print(TiepointMatcher matcher) {
    DMatchVectorVector rows = new DMatchVectorVector();
    matcher.knnMatch(matcher.getTrainDescriptors().get(0), rows, 2);
    for (DMatchVector row : rows.get()) {
      DMatch second = row.get(1);
      System.out.println(second.imgIdx() + " " + second.trainIdx() + " " + second.distance());
    }
  }
}

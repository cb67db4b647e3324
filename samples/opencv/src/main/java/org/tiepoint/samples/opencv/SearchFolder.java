package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.opencv.features2d.SIFT;
import org.tiepoint.match.Features;
import org.tiepoint.opencv.TiepointMatcher;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.VerifiedImage;

/**
 * Saves a folder of images as search.tpm, searches it, and draws the query and the images that show
 * it to search.png. Arguments: {@code [QUERY [FOLDER]]}.
 */
public final class SearchFolder {
  private SearchFolder() {}

  public static void main(String[] args) throws IOException {
    TiepointMatcher.warmUp();
    OpenCV.loadLocally();
    Path query = args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES.resolve("leuvenA.jpg");
    Path folder = args.length > 1 ? Path.of(args[1]) : Pictures.TEST_IMAGES;
    Path model = Path.of("search.tpm");

    // Once for a folder.
    TiepointMatcher indexer = TiepointMatcher.create();
    for (Path file : Pictures.list(folder)) {
      indexer.core().add(describe(file));
    }
    indexer.saveModel(model);

    // For each query, in any program. No hit means that it is not stored.
    TiepointMatcher matcher = TiepointMatcher.loadModel(model);
    List<Path> shown = new ArrayList<>(List.of(query));
    for (VerifiedImage hit : matcher.verifier().search(describe(query), 4, Geometry.HOMOGRAPHY)) {
      Path file = Path.of(matcher.core().image(hit.image()).flatMap(Features::name).orElseThrow());
      System.out.println(hit.inliers().size() + " inliers in " + file.getFileName());
      shown.add(file);
    }
    Pictures.write("search.png", Pictures.row(shown));
  }

  private static Features describe(Path file) {
    Mat image = Pictures.shrunk(Pictures.read(file), 800);
    Features features = View.of(image, SIFT.create(2000)).features();
    image.release();
    return features.named(file.toString());
  }
}

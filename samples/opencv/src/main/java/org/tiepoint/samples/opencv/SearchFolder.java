package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.features2d.SIFT;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImageVotes;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import org.tiepoint.opencv.Mats;

/**
 * Saves a folder of images as the tuned model search.tpm, searches it, and draws the best hits to
 * search.png. Arguments: {@code [QUERY [FOLDER]]}.
 */
public final class SearchFolder {
  private SearchFolder() {}

  public static void main(String[] args) throws IOException {
    OpenCV.loadLocally();
    Path query = args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES.resolve("leuvenA.jpg");
    Path folder = args.length > 1 ? Path.of(args[1]) : Pictures.TEST_IMAGES;
    Path model = Path.of("search.tpm");
    index(folder, model);
    search(model, query);
  }

  /** Done once for a folder. */
  private static void index(Path folder, Path model) throws IOException {
    Matcher matcher = Matcher.create("auto(precision=0.9,seconds=2)");
    for (Path file : Pictures.list(folder)) {
      matcher.add(Features.of(describe(file)).named(file.toString()));
    }
    System.out.println("Tuning chose " + matcher.tune(null, share -> {}).spec());
    Model.saveModel(matcher, model);
  }

  /** Done for each query, by any program: loading neither tunes nor builds. */
  private static void search(Path model, Path query) {
    Matcher matcher = Model.loadModel(model);
    List<Mat> tiles = new ArrayList<>(List.of(tile(query, "query")));
    for (ImageVotes hit : matcher.rank(describe(query), null).stream().limit(4).toList()) {
      Path file = Path.of(matcher.image(hit.image()).flatMap(Features::name).orElseThrow());
      System.out.println(hit.votes() + " votes for " + file.getFileName());
      tiles.add(tile(file, hit.votes() + " votes"));
    }
    Mat picture = new Mat();
    Core.hconcat(tiles, picture);
    Pictures.write("search.png", picture);
  }

  private static Descriptors describe(Path file) {
    View view = View.of(Pictures.shrunk(Pictures.read(file), 800), SIFT.create(2000));
    view.image().release();
    return Mats.descriptors(view.descriptors());
  }

  private static Mat tile(Path file, String caption) {
    Mat tile = Pictures.read(file);
    Size size = new Size(200.0 * tile.cols() / tile.rows(), 200);
    Imgproc.resize(tile, tile, size, 0, 0, Imgproc.INTER_AREA);
    Core.copyMakeBorder(tile, tile, 4, 36, 4, 4, Core.BORDER_CONSTANT, Scalar.all(255));
    Imgproc.putText(
        tile, caption, new Point(8, 229), Imgproc.FONT_HERSHEY_SIMPLEX, 0.7, Scalar.all(0), 2);
    return tile;
  }
}

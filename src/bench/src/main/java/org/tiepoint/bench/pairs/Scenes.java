package org.tiepoint.bench.pairs;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.opencv.core.Mat;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import org.tiepoint.opencv.Mats;

/** The shared photographs. Their descriptors are kept in the build folder between runs. */
final class Scenes {
  static final Path ROOT = Path.of(System.getProperty("tiepoint.root", "."));
  static final Path DATA =
      Path.of(System.getProperty("tiepoint.data", ROOT.resolve("../shared/data").toString()));

  private static final int ORB_FEATURES = 10_000;

  private Scenes() {}

  static List<Path> images(String scene) {
    return Images.list(DATA.resolve(scene));
  }

  /** Views 7103 and 7104 of the castle, on which all speeds are measured. */
  static Pair sceaux(Detector detector) {
    return sceaux(detector, ORB_FEATURES);
  }

  static Pair sceaux(Detector detector, int orbFeatures) {
    return new Pair(
        detector.name(),
        descriptors(detector, images("sceaux").get(3), orbFeatures),
        descriptors(detector, images("sceaux").get(4), orbFeatures));
  }

  static Pair pair(Detector detector, Path first, Path second) {
    return new Pair(detector.name(), descriptors(detector, first), descriptors(detector, second));
  }

  static Mat descriptors(Detector detector, Path image) {
    return descriptors(detector, image, ORB_FEATURES);
  }

  private static Mat descriptors(Detector detector, Path image, int orbFeatures) {
    int most = detector == Detector.ORB ? orbFeatures : 0;
    String name =
        DATA.relativize(image).toString().replace('/', '-') + "." + detector + most + ".tpm";
    Path kept = ROOT.resolve("src/bench/target").resolve(name);
    if (!Files.exists(kept)) {
      Matcher holder = Matcher.create("exact");
      holder.add(Mats.descriptors(Pair.detect(detector, image, most)));
      Model.saveModel(holder, kept);
    }
    return Pair.matrix(Model.loadModel(kept).image(0).orElseThrow().descriptors());
  }

  /** About so many rows, from all views of the castle but the one that queries. */
  static Mat pooled(Detector detector, int rows) {
    List<Path> views = new ArrayList<>(images("sceaux"));
    views.remove(3);
    Mat all = new Mat();
    views.forEach(view -> all.push_back(descriptors(detector, view)));
    return Pair.subsample(all, rows);
  }
}

package org.tiepoint.bench.maps;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import org.tiepoint.opencv.Mats;

/** Keyframes of 1,000 features, dealt from a folder's images and kept in the build folder. */
final class Keyframes {
  static final int ROWS = 1000;
  static final int COUNT = 200;

  /** The fewer queries a frame has, the more a merge stands out. */
  private static final int QUERIES = Integer.getInteger("queries", 200);

  private final List<Features> all = new ArrayList<>();
  private final int perImage;

  Keyframes(Path folder, Detector detector) {
    List<Path> images = Images.list(folder);
    if (images.size() < 2) {
      throw new IllegalArgumentException(folder + " holds fewer than two images");
    }
    perImage = (COUNT + images.size() - 2) / (images.size() - 1);
    Path kept =
        Path.of(System.getProperty("tiepoint.root", "."), "src/bench/target")
            .resolve("keyframes-" + folder.getFileName() + "-" + detector + ".tpm");
    if (!Files.exists(kept)) {
      Matcher holder = Matcher.create("exact");
      for (Path image : images) {
        holder.add(Mats.descriptors(Pair.detect(detector, image, 2 * perImage * ROWS)));
      }
      Model.saveModel(holder, kept);
    }
    Matcher holder = Model.loadModel(kept);
    for (int image = 0; image < images.size(); image++) {
      Features features = holder.image(image).orElseThrow();
      long rows = features.descriptors().rows();
      if (rows < perImage * (long) ROWS) {
        throw new IllegalArgumentException(
            images.get(image) + " has under " + perImage * ROWS + " features");
      }
      for (int part = 0; part < perImage; part++) {
        int first = part;
        all.add(
            features.select(
                IntStream.range(0, ROWS).map(i -> (int) (rows * i / ROWS) + first).toArray()));
      }
    }
  }

  Features get(int number) {
    return all.get(number % COUNT);
  }

  /** Features of the image after that of a keyframe, which a growing map does not hold yet. */
  Features frameAfter(int number) {
    return all.get(number % COUNT + perImage)
        .select(IntStream.range(0, QUERIES).map(i -> i * ROWS / QUERIES).toArray());
  }
}

package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opencv.core.DMatch;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.tiepoint.cli.internal.Detector;
import org.tiepoint.cli.internal.Images;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;
import org.tiepoint.opencv.TiepointMatcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Matches two images through the drop-in matcher, as an OpenCV program would. */
@Command(
    name = "match",
    description = "Match two images, fit a homography and draw the result.",
    footer = {
      "%nExample:",
      "  tiepoint match test-images/box.png test-images/box_in_scene.png --out matches.png"
    })
public final class MatchCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "FIRST", description = "The image to look for.")
  Path firstFile = Path.of("");

  @Parameters(index = "1", paramLabel = "SECOND", description = "The image to look in.")
  Path secondFile = Path.of("");

  @Option(names = "--out", paramLabel = "PICTURE", description = "Draw the matches to this file.")
  @Nullable Path out;

  @Option(
      names = "--features",
      paramLabel = "NAME",
      description = "Detector: ${COMPLETION-CANDIDATES}. Default: sift.")
  Detector detector = Detector.SIFT;

  @Option(
      names = "--max-features",
      paramLabel = "N",
      description = "Keep an image's strongest N. Default: all, or 5000 for orb.")
  int maxFeatures;

  @Option(names = "--ratio", paramLabel = "R", description = "For the ratio test. Default: 0.8.")
  float ratio = 0.8f;

  @Option(
      names = "--index",
      paramLabel = "SPEC",
      description = "Such as 'exact' or 'kd-forest(trees=4)'. Default: chosen from the data.")
  String spec = "default";

  @Mixin Report report = new Report();

  MatchCommand() {}

  @Override
  public void run() {
    if (!(ratio > 0 && ratio <= 1)) {
      throw new IllegalArgumentException("--ratio must be above 0 and at most 1, but is " + ratio);
    }
    IndexSpec index = IndexSpec.parse(spec);
    Outputs.check(out, List.of(firstFile, secondFile));
    Mat firstImage = Images.readGray(firstFile);
    Mat secondImage = Images.readGray(secondFile);

    long start = System.nanoTime();
    View first = View.of(firstFile, firstImage, detector, maxFeatures);
    View second = View.of(secondFile, secondImage, detector, maxFeatures);
    int[] counts = {first.points().length, second.points().length};
    step(
        "detect",
        start,
        String.format(ROOT, "%,d and %,d %s features", counts[0], counts[1], detector));

    start = System.nanoTime();
    MatOfDMatch good = new MatOfDMatch();
    TiepointMatcher.withIndex(index)
        .ratioMatch(first.descriptors(), second.descriptors(), good, ratio);
    DMatch[] matches = good.toArray();
    step("match", start, String.format(ROOT, "%,d matches at ratio %s", matches.length, ratio));

    start = System.nanoTime();
    Optional<Homography> homography = Homography.fit(first, second, matches);
    int inliers = homography.map(found -> found.inliers().size()).orElse(0);
    step(
        "fit",
        start,
        inliers == 0
            ? "no homography"
            : String.format(ROOT, "%,d inliers of a homography", inliers));

    report.line("Ran on the " + Internals.kernels() + ".");
    report.json.put("detector", detector.toString()).put("kernels", Internals.kernels());
    report.json.putArray("features").add(counts[0]).add(counts[1]);
    report.json.put("matches", matches.length).put("inliers", inliers).putNull("homography");
    homography.ifPresent(this::reportMatrix);
    if (out != null) {
      MatchPicture picture = new MatchPicture(first, second);
      Images.write(
          out,
          homography.map(picture::verified).orElseGet(() -> picture.unverified(List.of(matches))));
      report.line("Wrote " + out);
    }
    report.print();
  }

  private void step(String name, long start, String outcome) {
    double seconds = Report.secondsSince(start);
    report.line(String.format(ROOT, "%-6s %,7.0f ms  %s", name, 1000 * seconds, outcome));
    report.json.put(name + "Seconds", seconds);
  }

  private void reportMatrix(Homography homography) {
    ArrayNode rows = report.json.putArray("homography");
    for (int row = 0; row < 3; row++) {
      ArrayNode values = rows.addArray();
      for (int column = 0; column < 3; column++) {
        values.add(homography.matrix().get(row, column)[0]);
      }
    }
  }
}

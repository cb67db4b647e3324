package org.tiepoint.bench.million;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.tiepoint.cli.internal.SpeedPlot;

/** Draws the kept curves in one picture, SIFT above ORB. */
final class Plot {
  /** Nobody runs an index below this, and leaving it out spreads the part that matters. */
  private static final double LEAST_RECALL = 0.6;

  private Plot() {}

  static void draw(Workspace workspace, Path file) throws IOException {
    SpeedPlot.checkName(file);
    BufferedImage sift = chart(workspace, workspace.sift());
    BufferedImage orb = chart(workspace, workspace.orb());
    BufferedImage both =
        new BufferedImage(
            sift.getWidth(), sift.getHeight() + orb.getHeight(), BufferedImage.TYPE_INT_RGB);
    both.getGraphics().drawImage(sift, 0, 0, null);
    both.getGraphics().drawImage(orb, 0, sift.getHeight(), null);
    Files.createDirectories(file.toAbsolutePath().getParent());
    ImageIO.write(both, "png", file.toFile());
  }

  private static BufferedImage chart(Workspace workspace, Dataset data) throws IOException {
    SpeedPlot plot =
        new SpeedPlot(
            data + ", one search thread",
            "Share of queries that find their true nearest neighbour",
            "Queries per second");
    for (Curve curve : workspace.curves(data)) {
      plot.add(
          curve.name().replaceFirst("\\(.*", ""),
          curve.points().stream()
              .filter(point -> point.recall() >= LEAST_RECALL)
              .map(point -> new SpeedPlot.Point(point.recall(), point.queriesPerSecond()))
              .toList());
    }
    Path file = workspace.file(data, "plot", ".png");
    plot.write(file);
    return ImageIO.read(file.toFile());
  }
}

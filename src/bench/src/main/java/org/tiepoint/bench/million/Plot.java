package org.tiepoint.bench.million;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.tiepoint.cli.internal.plot.SpeedPlot;
import org.tiepoint.cli.internal.plot.SpeedPlot.Role;

/** Draws the kept curves in one picture, SIFT above ORB. */
final class Plot {
  /** Nobody runs an index below this, and leaving it out spreads the part that matters. */
  private static final double LEAST_RECALL = 0.6;

  /** What a user gets without choosing an index. */
  private static final List<String> LEADS = List.of("default", "auto", "ivf-signs");

  private static final List<String> PEERS = List.of("Faiss", "FLANN", "hnswlib");

  private Plot() {}

  static void draw(WorkFolder workspace, Path file) throws IOException {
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

  private static BufferedImage chart(WorkFolder workspace, Dataset data) throws IOException {
    List<Curve> curves = workspace.curves(data);
    Optional<Curve> ours = fastest(curves, LEADS);
    Optional<Curve> rival = fastest(curves, PEERS);
    SpeedPlot plot =
        new SpeedPlot(
            ours.isPresent() && rival.isPresent()
                ? data + ": " + comparison(ours.get(), rival.get())
                : data.toString(),
            "One search thread. Blue and grey: Tiepoint. Orange: other libraries",
            "Share of queries that find their true nearest neighbour",
            "Queries per second");
    for (Curve curve : curves) {
      plot.add(
          name(curve),
          rival.equals(Optional.of(curve)) ? Role.PEER : role(curve),
          curve.points().stream()
              .filter(point -> point.recall() >= LEAST_RECALL)
              .map(point -> new SpeedPlot.Point(point.recall(), point.queriesPerSecond()))
              .toList());
    }
    return plot.draw();
  }

  private static Optional<Curve> fastest(List<Curve> curves, List<String> names) {
    return curves.stream()
        .filter(curve -> isAmong(names, curve) && curve.best().recall() >= Curve.TARGET)
        .max(Comparator.comparingDouble(Curve::speedAtTarget));
  }

  private static String comparison(Curve ours, Curve rival) {
    return String.format(
        Locale.ROOT,
        "%s has %.1f× the speed of %s, at a recall of %s or more",
        name(ours),
        ours.speedAtTarget() / rival.speedAtTarget(),
        name(rival).replaceFirst(" .*", ""),
        Curve.TARGET);
  }

  private static Role role(Curve curve) {
    if (isAmong(LEADS, curve)) {
      return Role.LEAD;
    }
    return isAmong(PEERS, curve) ? Role.OTHER_PEER : Role.OTHER;
  }

  private static boolean isAmong(List<String> names, Curve curve) {
    return names.stream().anyMatch(curve.name()::startsWith);
  }

  private static String name(Curve curve) {
    return curve.name().replaceFirst("\\(.*", "");
  }
}

package org.tiepoint.cli.internal.plot;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/** A PNG chart of speed against recall, with each name beside its curve. Needs no display. */
public final class SpeedPlot {
  /** One measurement. The speed is above 0. */
  public record Point(double recall, double speed) {}

  /** How much a curve stands out, most first. */
  public enum Role {
    /** What the plot is about. */
    LEAD,
    /** What that is compared with. */
    PEER,
    /** In the peer's colour, but faint. */
    OTHER_PEER,
    /** Faint and grey. */
    OTHER
  }

  private record Curve(String name, Role role, List<Point> points) {}

  private final String title;
  private final String subtitle;
  private final String recallTitle;
  private final String speedTitle;
  private final List<Curve> curves = new ArrayList<>();

  public SpeedPlot(String title, String subtitle, String recallTitle, String speedTitle) {
    this.title = title;
    this.subtitle = subtitle;
    this.recallTitle = recallTitle;
    this.speedTitle = speedTitle;
  }

  /** Adds a line through the points, by rising recall. A curve without points is left out. */
  public SpeedPlot add(String name, Role role, List<Point> points) {
    List<Point> line = points.stream().sorted(Comparator.comparingDouble(Point::recall)).toList();
    if (!line.isEmpty()) {
      curves.add(new Curve(name, role, line));
    }
    return this;
  }

  /** Refuses a name that does not suit, so that a command can fail before its long work. */
  public static void checkName(Path file) {
    if (!Folders.extension(file).equals("png")) {
      throw Internals.failure("write", file, new IOException("a plot's name must end in .png"));
    }
  }

  public BufferedImage draw() {
    Sheet sheet = new Sheet(curves.stream().flatMap(curve -> curve.points.stream()).toList());
    sheet.titles(title, subtitle);
    sheet.axes(recallTitle, speedTitle);
    // The lead is drawn on top, and its name has the first choice of room.
    Comparator<Curve> leadFirst = Comparator.comparing(Curve::role);
    curves.stream().sorted(leadFirst.reversed()).forEach(c -> sheet.curve(c.role, c.points));
    curves.stream().sorted(leadFirst).forEach(c -> sheet.name(c.name, c.role, c.points));
    return sheet.image();
  }

  public void write(Path file) {
    checkName(file);
    BufferedImage image = draw();
    Shutdown.guard(
        () ->
            Internals.write(
                file,
                out -> {
                  // Given a plain stream, ImageIO would go through a temporary file.
                  try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
                    ImageIO.write(image, "png", png);
                  }
                }));
  }
}

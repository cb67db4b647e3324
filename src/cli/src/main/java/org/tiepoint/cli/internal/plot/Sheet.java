package org.tiepoint.cli.internal.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.tiepoint.cli.internal.plot.SpeedPlot.Role;

/** The picture of a plot, and the strokes that make it. */
final class Sheet {
  private static final int WIDTH = 1000;
  private static final int HEIGHT = 620;
  private static final int MARGIN = 24;
  private static final int TOP = 100;
  private static final int BOTTOM = HEIGHT - 70;
  private static final int LEFT = 100;
  private static final int RIGHT = WIDTH - 120;
  private static final Color GRID = new Color(0xECECEC);

  private record Pen(Color color, float line, int dot, Font font) {
    static Pen of(Role role) {
      return switch (role) {
        case LEAD -> new Pen(new Color(0x0B57D0), 5, 6, sans(Font.BOLD, 19));
        case PEER -> new Pen(new Color(0xD55E00), 3, 4, sans(Font.BOLD, 15));
        case OTHER_PEER -> new Pen(new Color(0xF0B080), 1, 2, sans(Font.PLAIN, 13));
        case OTHER -> new Pen(new Color(0xB4BCC8), 1, 2, sans(Font.PLAIN, 13));
      };
    }

    /** A point that stands alone has no line to draw the eye. */
    int radius(int points) {
      return points == 1 ? 2 * dot : dot;
    }
  }

  private final BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
  private final Graphics2D graphics = image.createGraphics();
  private final Labels labels =
      new Labels(new Rectangle(LEFT, TOP - MARGIN, WIDTH - LEFT, BOTTOM - TOP + MARGIN));
  private final Axis recall;
  private final Axis speed;

  /** Spans these points. */
  Sheet(List<SpeedPlot.Point> points) {
    double leastRecall = points.stream().mapToDouble(SpeedPlot.Point::recall).min().orElse(0);
    DoubleSummaryStatistics speeds =
        points.stream().mapToDouble(SpeedPlot.Point::speed).summaryStatistics();
    recall = Axis.ofRecall(leastRecall, LEFT, RIGHT);
    speed =
        points.isEmpty()
            ? Axis.ofSpeed(1, 1, BOTTOM, TOP)
            : Axis.ofSpeed(speeds.getMin(), speeds.getMax(), BOTTOM, TOP);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setBackground(Color.WHITE);
    graphics.clearRect(0, 0, WIDTH, HEIGHT);
  }

  BufferedImage image() {
    return image;
  }

  void titles(String title, String subtitle) {
    heading(title, sans(Font.BOLD, 21), 36);
    heading(subtitle, sans(Font.PLAIN, 15), 62);
  }

  /** Shrinks a line that is too long, as one with a spec can be. */
  private void heading(String text, Font font, int y) {
    float room = (float) (WIDTH - 2 * MARGIN) / graphics.getFontMetrics(font).stringWidth(text);
    graphics.setFont(font.deriveFont((float) Math.floor(font.getSize() * Math.min(1, room))));
    text(text, MARGIN, y, 0);
  }

  void axes(String recallTitle, String speedTitle) {
    DecimalFormat format = new DecimalFormat("#,##0.####", new DecimalFormatSymbols(Locale.ROOT));
    graphics.setFont(sans(Font.PLAIN, 15));
    for (double tick : recall.ticks()) {
      int x = recall.pixel(tick);
      gridLine(x, TOP, x, BOTTOM);
      text(format.format(tick), x, BOTTOM + MARGIN, 0.5);
    }
    for (double tick : speed.ticks()) {
      int y = speed.pixel(tick);
      gridLine(LEFT, y, RIGHT, y);
      text(format.format(tick), LEFT - 8, y + 5, 1);
    }
    text(recallTitle + " (stretched near 1)", (LEFT + RIGHT) / 2, HEIGHT - 18, 0.5);
    graphics.rotate(-Math.PI / 2);
    text(speedTitle, -(TOP + BOTTOM) / 2, MARGIN, 0.5);
    graphics.rotate(Math.PI / 2);
  }

  void curve(Role role, List<SpeedPlot.Point> points) {
    Pen pen = Pen.of(role);
    List<Point> pixels = pixels(points);
    int radius = pen.radius(pixels.size());
    for (int i = 0; i < pixels.size(); i++) {
      Point at = pixels.get(i);
      mark(new Ellipse2D.Double(at.x - radius, at.y - radius, 2.0 * radius, 2.0 * radius), pen);
      if (i > 0) {
        mark(
            new BasicStroke(pen.line).createStrokedShape(new Line2D.Double(pixels.get(i - 1), at)),
            pen);
      }
    }
  }

  /** Keeps clear of the curves and names that are there already. */
  void name(String name, Role role, List<SpeedPlot.Point> points) {
    Pen pen = Pen.of(role);
    FontMetrics metrics = graphics.getFontMetrics(pen.font);
    Rectangle box =
        labels.place(
            pixels(points),
            metrics.stringWidth(name),
            pen.font.getSize(),
            pen.radius(points.size()) + 4);
    graphics.setFont(pen.font);
    graphics.setColor(pen.font.isBold() ? pen.color : pen.color.darker());
    graphics.drawString(name, box.x, box.y + box.height * 5 / 6);
  }

  private List<Point> pixels(List<SpeedPlot.Point> points) {
    return points.stream()
        .map(point -> new Point(recall.pixel(point.recall()), speed.pixel(point.speed())))
        .toList();
  }

  private void mark(Shape shape, Pen pen) {
    graphics.setColor(pen.color);
    graphics.fill(shape);
    labels.avoid(shape, pen.font.isBold());
  }

  private void gridLine(int x1, int y1, int x2, int y2) {
    graphics.setColor(GRID);
    graphics.drawLine(x1, y1, x2, y2);
  }

  private void text(String text, int x, int y, double shareLeftOfX) {
    graphics.setColor(Color.DARK_GRAY);
    graphics.drawString(
        text, x - (int) (shareLeftOfX * graphics.getFontMetrics().stringWidth(text)), y);
  }

  private static Font sans(int style, int size) {
    return new Font(Font.SANS_SERIF, style, size);
  }
}

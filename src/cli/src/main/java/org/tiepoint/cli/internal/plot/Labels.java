package org.tiepoint.cli.internal.plot;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Finds room for each name beside its curve, so that a plot needs no legend. */
final class Labels {
  private final Rectangle frame;
  private final List<Shape> faint = new ArrayList<>();
  private final List<Shape> bold = new ArrayList<>();
  private final List<Rectangle> placed = new ArrayList<>();

  Labels(Rectangle frame) {
    this.frame = frame;
  }

  void avoid(Shape shape, boolean isBold) {
    (isBold ? bold : faint).add(shape);
  }

  /** The box at an end of the curve that hides the least. Midway, a name could be any curve's. */
  Rectangle place(List<Point> curve, int width, int height, int gap) {
    Point first = curve.get(0);
    Point last = curve.get(curve.size() - 1);
    List<Rectangle> boxes = new ArrayList<>();
    boxes.add(new Rectangle(first.x - gap - width, first.y - height / 2, width, height));
    boxes.add(new Rectangle(last.x + gap, last.y - height / 2, width, height));
    for (Point at : List.of(first, last)) {
      for (int x : new int[] {at.x - width / 2, at.x, at.x - width}) {
        boxes.add(new Rectangle(x, at.y - gap - height, width, height));
        boxes.add(new Rectangle(x, at.y + gap, width, height));
      }
    }
    Rectangle best = Collections.min(boxes, leastHarmFirst());
    placed.add(best);
    return best;
  }

  /** A name can be read across a faint line, hardly across a bold one, and not across a name. */
  private Comparator<Rectangle> leastHarmFirst() {
    return Comparator.<Rectangle>comparingLong(
            box -> frame.contains(box) ? hits(placed, box) : Long.MAX_VALUE)
        .thenComparingLong(box -> hits(bold, box))
        .thenComparingLong(box -> hits(faint, box));
  }

  private static long hits(List<? extends Shape> shapes, Rectangle box) {
    return shapes.stream().filter(shape -> shape.intersects(box)).count();
  }
}

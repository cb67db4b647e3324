package org.tiepoint.compat;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;

/** Buttons, icons and screens for the finder's tests. Digits are strokes, so no font is needed. */
final class Drawings {
  static final Color BLUE = new Color(25, 110, 220);

  /** The seven segments of each digit, as bits, and the ends of each segment. */
  private static final int[] DIGITS = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};

  private static final int[][] SEGMENTS = {
    {0, 0, 1, 0}, {1, 0, 1, 1}, {1, 1, 1, 2}, {0, 2, 1, 2}, {0, 1, 0, 2}, {0, 0, 0, 1}, {0, 1, 1, 1}
  };

  private Drawings() {}

  static BufferedImage blank(int width, int height, Color ground) {
    int type =
        ground.getAlpha() < 255 ? BufferedImage.TYPE_4BYTE_ABGR : BufferedImage.TYPE_3BYTE_BGR;
    BufferedImage image = new BufferedImage(width, height, type);
    pen(image, ground).fillRect(0, 0, width, height);
    return image;
  }

  static Graphics2D pen(BufferedImage image, Color colour) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.setColor(colour);
    return pen;
  }

  /** Like a font, it rounds each digit's width and height to whole pixels. */
  static void write(Graphics2D pen, String digits, double left, double top, double density) {
    pen.setStroke(new BasicStroke((float) (1.6 * density)));
    double width = Math.rint(6.3 * density);
    double half = Math.rint(6.3 * density);
    for (int i = 0; i < digits.length(); i++) {
      double x = left + i * Math.rint(11.4 * density);
      for (int segment = 0; segment < SEGMENTS.length; segment++) {
        int[] ends = SEGMENTS[segment];
        if ((DIGITS[digits.charAt(i) - '0'] >> segment & 1) != 0) {
          pen.draw(
              new Line2D.Double(
                  x + ends[0] * width,
                  top + ends[1] * half,
                  x + ends[2] * width,
                  top + ends[3] * half));
        }
      }
    }
  }

  /** 120 x 36 at a density of 1. */
  static BufferedImage button(String digits, Color face, Color ground, int density) {
    BufferedImage image = blank(120 * density, 36 * density, ground);
    pen(image, face)
        .fill(
            new RoundRectangle2D.Double(
                2, 2, image.getWidth() - 4, image.getHeight() - 4, 9 * density, 9 * density));
    write(pen(image, Color.WHITE), digits, 28 * density, 12 * density, density);
    return image;
  }

  static BufferedImage button(String digits) {
    return button(digits, BLUE, Color.WHITE, 1);
  }

  /** 32 x 32, with so many bars. */
  static BufferedImage menu(int bars, Color ink, Color ground) {
    BufferedImage image = blank(32, 32, ground);
    for (int i = 0; i < bars; i++) {
      pen(image, ink).fillRect(5, 7 + 16 * i / (bars - 1), 22, 3);
    }
    return image;
  }

  static BufferedImage play() {
    BufferedImage image = blank(32, 32, Color.WHITE);
    pen(image, Color.DARK_GRAY).fillPolygon(new int[] {9, 25, 9}, new int[] {6, 16, 26}, 3);
    return image;
  }

  /** 280 x 260, with a scrawl before each empty field. */
  static BufferedImage form() {
    BufferedImage image = blank(280, 260, Color.WHITE);
    Graphics2D pen = pen(image, Color.BLACK);
    pen.setStroke(new BasicStroke(2));
    Random random = new Random(1);
    for (int top = 20; top < 240; top += 60) {
      int[] xs = random.ints(7, 10, 100).toArray();
      pen.drawPolyline(xs, random.ints(xs.length, top, top + 40).toArray(), xs.length);
      pen.drawRect(120, top, 150, 36);
    }
    return image;
  }

  /** It shows the things at (20, 10), and each next one 8 pixels under the last. */
  static BufferedImage screen(Color ground, BufferedImage... things) {
    int width = 0;
    int height = 20;
    for (BufferedImage thing : things) {
      width = Math.max(width, thing.getWidth() + 60);
      height += thing.getHeight() + 8;
    }
    BufferedImage screen = blank(width, height, ground);
    int top = 10;
    for (BufferedImage thing : things) {
      pen(screen, ground).drawImage(thing, 20, top, null);
      top += thing.getHeight() + 8;
    }
    return screen;
  }

  /** Turned about the middle of a square grey scene. */
  static BufferedImage turned(BufferedImage thing, int side, double degrees) {
    BufferedImage scene = blank(side, side, Color.GRAY);
    AffineTransform place = AffineTransform.getTranslateInstance(side / 2.0, side / 2.0);
    place.rotate(Math.toRadians(degrees));
    place.translate(-thing.getWidth() / 2.0, -thing.getHeight() / 2.0);
    pen(scene, Color.GRAY).drawImage(thing, place, null);
    return scene;
  }

  static BufferedImage mirrored(BufferedImage image) {
    BufferedImage mirror = blank(image.getWidth(), image.getHeight(), Color.BLACK);
    pen(mirror, Color.BLACK)
        .drawImage(image, image.getWidth(), 0, -image.getWidth(), image.getHeight(), null);
    return mirror;
  }

  /** A file of test-images. */
  static BufferedImage photograph(String name) {
    try {
      return ImageIO.read(
          Path.of(System.getProperty("tiepoint.root"), "test-images", name).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

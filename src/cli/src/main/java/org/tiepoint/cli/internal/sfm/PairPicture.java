package org.tiepoint.cli.internal.sfm;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.tiepoint.match.ImagePair;

/**
 * Draws which images match which, as a table of match counts. In a large set a square stands for
 * several images and shows their best pair, so the picture and its memory stay small.
 */
final class PairPicture {
  private static final int MAX_SQUARES = 400;
  private static final int TABLE_PIXELS = 800;
  private static final int MAX_SQUARE_PIXELS = 64;
  private static final int MAX_LABEL = 32;
  private static final int LINE = 16;
  private static final int UNTRIED = -1;
  private static final Color UNTRIED_COLOUR = new Color(0xdddddd);
  private static final Color FULLEST_COLOUR = new Color(0x08306b);

  private final List<String> names;
  private final int imagesPerSquare;
  private final int squares;
  private final int[] counts;
  private int most;

  PairPicture(List<String> names) {
    this.names = names;
    imagesPerSquare = (names.size() - 1) / MAX_SQUARES + 1;
    squares = (names.size() - 1) / imagesPerSquare + 1;
    counts = new int[squares * squares];
    Arrays.fill(counts, UNTRIED);
  }

  void add(ImagePair pair, int matches) {
    int row = pair.query() / imagesPerSquare;
    int column = pair.train() / imagesPerSquare;
    int best = Math.max(matches, counts[row * squares + column]);
    counts[row * squares + column] = best;
    counts[column * squares + row] = best;
    most = Math.max(most, matches);
  }

  BufferedImage draw() {
    int square = Math.min(MAX_SQUARE_PIXELS, TABLE_PIXELS / squares);
    int table = square * squares;
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    FontMetrics metrics =
        new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().getFontMetrics(font);
    int labels =
        2 * LINE + names.stream().mapToInt(n -> metrics.stringWidth(label(n))).max().orElse(0);
    String legend =
        "Matches before geometric verification, from white (0) to dark (%d). Grey: not tried."
            .formatted(most);
    int top = 3 * LINE;
    BufferedImage picture =
        new BufferedImage(
            Math.max(labels + table, LINE + metrics.stringWidth(legend)) + 2 * LINE,
            top + table + labels,
            BufferedImage.TYPE_INT_RGB);
    Graphics2D g = picture.createGraphics();
    g.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    g.setFont(font);
    g.setColor(Color.WHITE);
    g.fillRect(0, 0, picture.getWidth(), picture.getHeight());
    g.setColor(Color.BLACK);
    g.drawString(legend, LINE, 2 * LINE);
    g.translate(labels, top);
    drawSquares(g, square);
    drawLabels(g, square);
    g.dispose();
    return picture;
  }

  private void drawSquares(Graphics2D g, int square) {
    boolean numbered = g.getFontMetrics().stringWidth(Integer.toString(most)) + 4 <= square;
    for (int i = 0; i < counts.length; i++) {
      int x = i % squares * square;
      int y = i / squares * square;
      // The root keeps weak overlaps visible beside strong ones.
      double depth = Math.sqrt(Math.max(0, counts[i]) / (double) Math.max(1, most));
      g.setColor(counts[i] == UNTRIED ? UNTRIED_COLOUR : shade(depth));
      g.fillRect(x, y, square, square);
      if (numbered && square >= LINE && counts[i] != UNTRIED) {
        String text = Integer.toString(counts[i]);
        g.setColor(depth > 0.55 ? Color.WHITE : Color.BLACK);
        g.drawString(
            text, x + (square - g.getFontMetrics().stringWidth(text)) / 2, y + square / 2 + 4);
      }
    }
    g.setColor(Color.GRAY);
    g.drawRect(-1, -1, square * squares + 1, square * squares + 1);
  }

  private void drawLabels(Graphics2D g, int square) {
    g.setColor(Color.BLACK);
    for (int i = 0; i < squares; i += (LINE - 1) / square + 1) {
      String label = label(names.get(i * imagesPerSquare));
      int start = -6 - g.getFontMetrics().stringWidth(label);
      int middle = i * square + square / 2 + 4;
      g.drawString(label, start, middle);
      g.rotate(-Math.PI / 2);
      g.drawString(label, start - square * squares, middle);
      g.rotate(Math.PI / 2);
    }
  }

  private static Color shade(double depth) {
    return new Color(
        (int) (255 - depth * (255 - FULLEST_COLOUR.getRed())),
        (int) (255 - depth * (255 - FULLEST_COLOUR.getGreen())),
        (int) (255 - depth * (255 - FULLEST_COLOUR.getBlue())));
  }

  private static String label(String name) {
    return name.length() <= MAX_LABEL ? name : "..." + name.substring(name.length() - MAX_LABEL);
  }
}

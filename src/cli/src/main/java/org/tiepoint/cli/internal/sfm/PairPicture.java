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
 * Draws which images match which, as a table of match counts. In a large set a cell stands for
 * several images and shows their best pair, so the picture and its memory stay small.
 */
final class PairPicture {
  private static final int MAX_CELLS = 400;
  private static final int TABLE_PIXELS = 800;
  private static final int MAX_CELL_PIXELS = 64;
  private static final int MAX_LABEL = 32;
  private static final int LINE = 16;
  private static final int UNTRIED = -1;
  private static final Color UNTRIED_COLOUR = new Color(0xdddddd);
  private static final Color FULLEST_COLOUR = new Color(0x08306b);

  private final List<String> names;
  private final int imagesPerCell;
  private final int cells;
  private final int[] counts;
  private int most;

  PairPicture(List<String> names) {
    this.names = names;
    imagesPerCell = (names.size() - 1) / MAX_CELLS + 1;
    cells = (names.size() - 1) / imagesPerCell + 1;
    counts = new int[cells * cells];
    Arrays.fill(counts, UNTRIED);
  }

  void add(ImagePair pair, int matches) {
    int row = pair.query() / imagesPerCell;
    int column = pair.train() / imagesPerCell;
    int best = Math.max(matches, counts[row * cells + column]);
    counts[row * cells + column] = best;
    counts[column * cells + row] = best;
    most = Math.max(most, matches);
  }

  BufferedImage draw() {
    int cell = Math.min(MAX_CELL_PIXELS, TABLE_PIXELS / cells);
    int table = cell * cells;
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
    drawCells(g, cell);
    drawLabels(g, cell);
    g.dispose();
    return picture;
  }

  private void drawCells(Graphics2D g, int cell) {
    boolean numbered = g.getFontMetrics().stringWidth(Integer.toString(most)) + 4 <= cell;
    for (int i = 0; i < counts.length; i++) {
      int x = i % cells * cell;
      int y = i / cells * cell;
      // The root keeps weak overlaps visible beside strong ones.
      double depth = Math.sqrt(Math.max(0, counts[i]) / (double) Math.max(1, most));
      g.setColor(counts[i] == UNTRIED ? UNTRIED_COLOUR : shade(depth));
      g.fillRect(x, y, cell, cell);
      if (numbered && cell >= LINE && counts[i] != UNTRIED) {
        String text = Integer.toString(counts[i]);
        g.setColor(depth > 0.55 ? Color.WHITE : Color.BLACK);
        g.drawString(text, x + (cell - g.getFontMetrics().stringWidth(text)) / 2, y + cell / 2 + 4);
      }
    }
    g.setColor(Color.GRAY);
    g.drawRect(-1, -1, cell * cells + 1, cell * cells + 1);
  }

  private void drawLabels(Graphics2D g, int cell) {
    g.setColor(Color.BLACK);
    for (int i = 0; i < cells; i += (LINE - 1) / cell + 1) {
      String label = label(names.get(i * imagesPerCell));
      int start = -6 - g.getFontMetrics().stringWidth(label);
      int middle = i * cell + cell / 2 + 4;
      g.drawString(label, start, middle);
      g.rotate(-Math.PI / 2);
      g.drawString(label, start - cell * cells, middle);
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

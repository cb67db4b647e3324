package org.tiepoint.bench.million;

import java.util.Locale;

/** Prints a Markdown table row by row, so that a long run shows its results as they come. */
final class Table {
  Table(String title, String... columns) {
    System.out.printf("%n### %s%n%n", title);
    row(columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  void row(String... columns) {
    System.out.println("| " + String.join(" | ", columns) + " |");
  }

  static String number(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  static String megabytes(long bytes) {
    return bytes == 0 ? "-" : number(bytes / 1e6, 0);
  }
}

package org.tiepoint.bench.figures;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table as a benchmark prints it, or as a page shows it. */
record MarkdownTable(List<String> header, List<List<String>> rows) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d,]*(\\.\\d+)?");

  /** Reads the last table of a text that has a column of this name. */
  static MarkdownTable in(String text, String column) {
    MarkdownTable found = null;
    boolean inside = false;
    for (String line : text.lines().toList()) {
      List<String> values = Stream.of(line.split("\\|", 0)).skip(1).map(String::strip).toList();
      if (!line.startsWith("|")) {
        inside = false;
      } else if (values.contains(column)) {
        found = new MarkdownTable(values, new ArrayList<>());
        inside = true;
      } else if (inside && found != null && !line.startsWith("|--")) {
        found.rows.add(values);
      }
    }
    if (found == null) {
      throw new IllegalArgumentException(
          "there is no table with the column " + column + " in:\n" + text);
    }
    return found;
  }

  /** Takes the median of each number in several runs, which must have the same rows. */
  static MarkdownTable median(List<MarkdownTable> runs) {
    MarkdownTable first = runs.get(0);
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < first.rows.size(); row++) {
      int at = row;
      rows.add(
          IntStream.range(0, first.header.size())
              .mapToObj(column -> median(runs.stream().map(run -> run.rows.get(at).get(column))))
              .toList());
    }
    return new MarkdownTable(first.header, rows);
  }

  private static String median(Stream<String> values) {
    List<String> sorted = values.sorted(comparingDouble(MarkdownTable::number)).toList();
    return sorted.get(sorted.size() / 2);
  }

  /** Returns NaN for words. */
  static double number(String value) {
    return NUMBER.matcher(value).matches()
        ? Double.parseDouble(value.replace(",", ""))
        : Double.NaN;
  }

  List<String> column(String name) {
    if (!header.contains(name)) {
      throw new IllegalArgumentException("there is no column " + name + " in " + header);
    }
    return rows.stream().map(row -> row.get(header.indexOf(name))).toList();
  }

  MarkdownTable select(String... names) {
    MarkdownTable chosen =
        new MarkdownTable(List.of(), rows.stream().map(row -> List.<String>of()).toList());
    for (String name : names) {
      chosen = chosen.with(name, column(name));
    }
    return chosen;
  }

  MarkdownTable with(String name, List<String> values) {
    return new MarkdownTable(
        joined(header, name),
        IntStream.range(0, rows.size()).mapToObj(i -> joined(rows.get(i), values.get(i))).toList());
  }

  private static List<String> joined(List<String> values, String last) {
    return Stream.concat(values.stream(), Stream.of(last)).toList();
  }

  /** Keeps the rows that hold all of these values. */
  MarkdownTable where(String... values) {
    return new MarkdownTable(
        header, rows.stream().filter(row -> row.containsAll(List.of(values))).toList());
  }

  /** The value in the first row. */
  String get(String name) {
    return column(name).get(0);
  }

  @Override
  public String toString() {
    String rule =
        header.stream()
            .map(
                name ->
                    column(name).stream()
                        .allMatch(value -> value.equals("-") || !Double.isNaN(number(value))))
            .map(numbers -> numbers ? "--:|" : "---|")
            .collect(Collectors.joining("", "|", "\n"));
    return line(header)
        + rule
        + rows.stream().map(MarkdownTable::line).collect(Collectors.joining());
  }

  private static String line(List<String> values) {
    return "| " + String.join(" | ", values) + " |\n";
  }
}

package org.tiepoint.bench.figures;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures the figures of the docs, and writes each section as soon as it is done. */
@Command(
    name = "src/bench/run figures.Figures",
    mixinStandardHelpOptions = true,
    description =
        "Writes the tables of docs/performance.md, the plots, and the README's headline figures.")
public final class Figures implements Callable<Integer> {
  enum Section {
    PAIR,
    FLAG,
    COLD,
    ACCURACY,
    HARD,
    GEOMETRY,
    FINDER,
    FINDER_SPEED,
    SEARCH,
    SEARCH_SPEED,
    COLMAP,
    MILLION,
    PLOT,
    INDEXES,
    SUMMARY
  }

  private static final Path ROOT = Path.of(System.getProperty("tiepoint.root", "."));

  @Parameters(index = "0", paramLabel = "WORK", description = "See src/bench/README.md.")
  Path work = Path.of("");

  @Parameters(
      index = "1..*",
      paramLabel = "SECTION",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  List<Section> sections = new ArrayList<>();

  @Option(names = "--data", required = true, description = "The folder of data sets.")
  Path data = Path.of("");

  @Option(names = "--flag-jdk", description = "The JDK for the flag. Default: this one.")
  Path flagJdk = Path.of(System.getProperty("java.home"));

  @Option(names = "--python", description = "A Python that has Faiss, built with AVX2.")
  String python = "python3";

  private Figures() {}

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Figures()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Measurements measure = new Measurements(ROOT, work.toAbsolutePath(), data.toAbsolutePath());
    for (Section section : sections.isEmpty() ? List.of(Section.values()) : sections) {
      write(
          switch (section) {
            case PAIR -> Map.of("pair", measure.pair());
            case FLAG -> Map.of("flag", measure.flag(flagJdk));
            case COLD -> Map.of("cold", measure.cold());
            case ACCURACY -> Map.of("accuracy", measure.accuracy());
            case HARD -> Map.of("hard", measure.hard());
            case GEOMETRY -> Map.of("geometry", measure.geometry());
            case FINDER -> Map.of("finder", measure.finder());
            case FINDER_SPEED -> Map.of("finder speed", measure.finderSpeed());
            case SEARCH -> Map.of("search", measure.search());
            case SEARCH_SPEED -> Map.of("search speed", measure.searchSpeed());
            case COLMAP -> Map.of("colmap", measure.colmap());
            case MILLION -> Map.of("million", measure.million(python));
            case PLOT -> {
              measure.plotPair();
              yield Map.of();
            }
            case INDEXES -> {
              measure.plotIndexes(python);
              yield Map.of();
            }
            case SUMMARY -> {
              summarise();
              yield Map.of();
            }
          });
    }
    return 0;
  }

  private static void summarise() throws IOException {
    Page page = read("docs/performance.md");
    Summary summary = new Summary(page);
    save("docs/performance.md", page.with("summary", summary.table()));
    save(
        "README.md",
        read("README.md").with("headline", summary.headline()).with("others", summary.others()));
  }

  private static void write(Map<String, MarkdownTable> tables) throws IOException {
    Page page = read("docs/performance.md");
    for (Map.Entry<String, MarkdownTable> table : tables.entrySet()) {
      page = page.with(table.getKey(), table.getValue());
    }
    save("docs/performance.md", page);
  }

  private static Page read(String file) throws IOException {
    return new Page(Files.readString(ROOT.resolve(file)));
  }

  private static void save(String file, Page page) throws IOException {
    Files.writeString(ROOT.resolve(file), page.text());
  }
}

package org.tiepoint.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A block of Java in the manual.
 *
 * @param line that of its opening fence
 */
public record Fragment(String page, int line, String code) {
  /** Its fragments need Spark, so that module runs them. */
  public static final String SPARK_PAGE = "spark.md";

  private static final Pattern CALL = Pattern.compile("\\w\\(.*\\);\\s*(//.*)?$");

  /** Those of the READMEs and of every page under docs. */
  public static List<Fragment> all() throws IOException {
    Path root = Path.of(System.getProperty("tiepoint.root"));
    List<Path> pages =
        new ArrayList<>(List.of(root.resolve("README.md"), root.resolve("samples/README.md")));
    try (Stream<Path> files = Files.walk(root.resolve("docs"))) {
      files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    List<Fragment> fragments = new ArrayList<>();
    for (Path page : pages) {
      fragments.addAll(in(page.getFileName().toString(), Files.readAllLines(page)));
    }
    return fragments;
  }

  /** Refuses Java that is fenced in another way, as it would go untested. */
  static List<Fragment> in(String page, List<String> lines) {
    List<Fragment> fragments = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i);
      int length = text.equals("```java") ? lines.subList(i, lines.size()).indexOf("```") : -1;
      if (length > 0) {
        fragments.add(
            new Fragment(page, i + 1, String.join("\n", lines.subList(i + 1, i + length))));
        i += length;
      } else if (text.contains("```java") || CALL.matcher(text).find()) {
        throw new AssertionError(
            page + ":" + (i + 1) + ": Java belongs between lines ```java and ```");
      }
    }
    return fragments;
  }

  @Override
  public String toString() {
    return page + ":" + line;
  }
}

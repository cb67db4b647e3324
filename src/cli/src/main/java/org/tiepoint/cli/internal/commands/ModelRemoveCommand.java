package org.tiepoint.cli.internal.commands;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.match.Matcher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fewer images for a model. */
@Command(name = "remove", description = "Remove images. The others keep their numbers.")
final class ModelRemoveCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A .tpm file.")
  Path model = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "IMAGE",
      description = "A path as it was added, a file name that only one has, or a number.")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = {"-o", "--out", "--output"},
      paramLabel = "MODEL",
      description = "Save the result here. Default: in place.")
  @Nullable Path out;

  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    ModelWriter.change(model, requireNonNullElse(out, model), threads, report, this::remove);
    report.print();
  }

  private void remove(Matcher matcher) {
    List<StoredImage> images = StoredImage.all(matcher);
    Set<StoredImage> chosen = new LinkedHashSet<>();
    wanted.forEach(word -> chosen.addAll(named(word, images)));
    ArrayNode removed = report.json.putArray("removed");
    for (StoredImage image : chosen) {
      matcher.remove(image.number());
      removed.addObject().put("image", image.number()).put("name", image.name());
      report.line("Removed      " + image.name());
    }
  }

  /** The first way of naming that fits any image decides. */
  private List<StoredImage> named(String word, List<StoredImage> images) {
    Optional<Path> path = StoredImage.path(word);
    List<Predicate<StoredImage>> ways =
        List.of(
            image -> image.name().equals(word),
            image -> path.isPresent() && StoredImage.path(image.name()).equals(path),
            image -> word.equals("" + image.number()) || word.equals("#" + image.number()),
            image -> image.name().replace('\\', '/').endsWith("/" + word));
    for (Predicate<StoredImage> way : ways) {
      List<StoredImage> found = images.stream().filter(way).toList();
      List<String> names = found.stream().map(StoredImage::name).distinct().limit(2).toList();
      if (names.size() > 1) {
        throw new IllegalArgumentException(
            "%s may mean %s or %s; give its whole path or its number"
                .formatted(word, names.get(0), names.get(1)));
      } else if (!found.isEmpty()) {
        return found;
      }
    }
    throw new IllegalArgumentException(
        model + " holds no image " + word + "; 'tiepoint model info' lists them");
  }
}

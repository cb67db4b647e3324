package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.console.Threads;
import org.tiepoint.cli.internal.library.FileRecord;
import org.tiepoint.cli.internal.library.Library;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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
      description = "A file, a folder, a file name that only one image has, or a number.")
  List<String> wanted = new ArrayList<>();

  @Mixin ChangedModel changed = new ChangedModel();

  @Mixin Threads threads = new Threads();
  @Mixin Report report = new Report();

  @Override
  public void run() {
    ModelWriter.change(model, changed.fileFor(model), threads, report, this::remove);
    report.print();
  }

  private void remove(Library library) {
    Set<Integer> chosen = new LinkedHashSet<>();
    wanted.forEach(word -> chosen.addAll(named(word, library)));
    ArrayNode removed = report.json.putArray("removed");
    for (int image : chosen) {
      removed.addObject().put("image", image).put("name", library.name(image));
      report.line("Removed      " + library.name(image));
      library.matcher.remove(image);
    }
  }

  /** The first way of naming that fits any image decides. */
  private List<Integer> named(String word, Library library) {
    // An empty word, as from a variable that is not set, would mean the whole working folder.
    Optional<Path> path = Library.asPath(word).filter(given -> !word.isEmpty());
    Optional<Path> place = path.map(FileRecord::placeOf);
    boolean exists = path.filter(Files::isRegularFile).isPresent();
    // A file that exists here is not one that is known to lie elsewhere, whatever its name.
    Predicate<Integer> mayBeMeant = image -> !exists || library.file(image).isEmpty();
    List<Predicate<Integer>> ways =
        List.of(
            image -> place.isPresent() && library.file(image).equals(place),
            mayBeMeant.and(image -> library.name(image).equals(word)),
            image -> place.isPresent() && library.likelyFile(image).equals(place),
            image -> word.equals("" + image) || word.equals("#" + image),
            mayBeMeant.and(image -> library.name(image).replace('\\', '/').endsWith("/" + word)));
    for (Predicate<Integer> way : ways) {
      List<Integer> found = library.images().stream().filter(way).toList();
      if (!found.isEmpty()) {
        checkOneFile(word, found, library);
        return found;
      }
    }
    return path.map(folder -> within(FileRecord.folderOf(folder), library))
        .filter(found -> !found.isEmpty())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    model + " holds no image " + word + "; 'tiepoint model info' lists them"));
  }

  private static void checkOneFile(String word, List<Integer> found, Library library) {
    int first = found.get(0);
    for (int other : found) {
      if (!library.likelyFile(other).equals(library.likelyFile(first))) {
        throw new IllegalArgumentException(
            "%s may mean %s or %s; give its whole path or its number"
                .formatted(word, library.name(first), library.name(other)));
      }
    }
  }

  /** An image whose file is not recorded counts if its name leads to one that exists there. */
  private static List<Integer> within(Path folder, Library library) {
    return library.images().stream()
        .filter(
            image ->
                library
                    .file(image)
                    .or(() -> library.likelyFile(image).filter(Files::exists))
                    .filter(file -> file.startsWith(folder))
                    .isPresent())
        .toList();
  }
}

package org.tiepoint.cli.internal.library;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.tiepoint.cli.internal.console.Progress;
import org.tiepoint.cli.internal.inputs.Source;

/**
 * What makes a library equal its folders. A file is known by its place, and else by its content.
 */
public final class SyncPlan {
  /** A stored image, and the file that now holds it. */
  public record Kept(int image, FileRecord file, Source source) {}

  public final List<Kept> unchanged = new ArrayList<>();
  public final List<Kept> renamed = new ArrayList<>();

  /** The files that are new or have changed. One that cannot be read has no record. */
  public final Map<Source, Optional<FileRecord>> toDetect = new LinkedHashMap<>();

  /** By file, the image that its new features will replace. */
  public final Map<Source, Integer> outdated = new HashMap<>();

  public final List<Integer> gone = new ArrayList<>();

  private final Library library;
  private final List<Path> folders;
  private final Set<Integer> unclaimed;
  private boolean cameFromOutside;

  /**
   * @param folders their real paths
   * @param sources the files in them
   */
  public SyncPlan(Library library, List<Path> folders, List<Source> sources) {
    this.library = library;
    this.folders = folders;
    this.unclaimed = new LinkedHashSet<>(library.images());
    for (int image : unclaimed) {
      if (library.file(image).isEmpty()) {
        throw new IllegalArgumentException(
            "the model does not record which file its image %s came from; remove that image, or make the model anew with 'tiepoint index'"
                .formatted(library.name(image)));
      }
    }
    Map<Path, List<Integer>> stored = library.byFile();
    Set<Path> listed = findInPlace(sources, stored);
    followRenames();
    for (Source source : toDetect.keySet()) {
      stored.getOrDefault(FileRecord.placeOf(source.file()), List.of()).stream()
          .filter(unclaimed::remove)
          .findFirst()
          .ifPresent(image -> outdated.put(source, image));
    }
    unclaimed.stream().filter(image -> isGone(image, listed)).forEach(gone::add);
  }

  /** Returns the places of the files. */
  private Set<Path> findInPlace(List<Source> sources, Map<Path, List<Integer>> stored) {
    Set<Path> listed = new HashSet<>();
    try (Progress progress = Progress.of("Comparing", sources.size())) {
      for (Source source : sources) {
        Path place = FileRecord.placeOf(source.file());
        if (listed.add(place)) {
          List<Integer> there = stored.getOrDefault(place, List.of());
          Optional<FileRecord> same =
              there.stream()
                  .findFirst()
                  .flatMap(library::record)
                  .flatMap(file -> file.foundAt(place));
          if (same.isPresent()) {
            unclaimed.remove(there.get(0));
            unchanged.add(new Kept(there.get(0), same.get(), source));
          } else {
            toDetect.put(source, FileRecord.of(source.file()));
          }
        }
        progress.step();
      }
    }
    return listed;
  }

  private void followRenames() {
    Map<String, Queue<Integer>> byContent = new HashMap<>();
    for (int image : unclaimed) {
      library
          .record(image)
          .ifPresent(
              file ->
                  byContent.computeIfAbsent(file.sha256(), sum -> new ArrayDeque<>()).add(image));
    }
    for (Source source : List.copyOf(toDetect.keySet())) {
      Optional<FileRecord> file = requireNonNull(toDetect.get(source));
      Integer image =
          file.map(found -> byContent.get(found.sha256())).map(Queue::poll).orElse(null);
      if (image != null) {
        cameFromOutside |= !isInside(library.file(image).orElseThrow());
        unclaimed.remove(image);
        toDetect.remove(source);
        renamed.add(new Kept(image, file.orElseThrow(), source));
      }
    }
  }

  private boolean isInside(Path file) {
    return folders.stream().anyMatch(file::startsWith);
  }

  /**
   * A file that exists but was not listed, as in a folder that cannot be read, is not gone. Nor is
   * one from elsewhere, whose disk may be unmounted, unless the library has come from there.
   */
  private boolean isGone(int image, Set<Path> listed) {
    Path file = library.file(image).orElseThrow();
    boolean missing = Files.notExists(file, LinkOption.NOFOLLOW_LINKS);
    if (!isInside(file) && !(missing && cameFromOutside)) {
      throw new IllegalArgumentException(
          "the model holds %s, which lies outside the folder; give every folder of the library, or take that one out with 'tiepoint model remove'"
              .formatted(file));
    }
    return missing || listed.contains(file);
  }
}

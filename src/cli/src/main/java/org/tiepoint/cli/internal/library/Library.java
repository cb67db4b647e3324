package org.tiepoint.cli.internal.library;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;

/**
 * A model, with the file that each image came from and the options that it was detected with. The
 * files are sought where they were and, if the model has moved, in the same place relative to it.
 */
public final class Library {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** So many files are compared, to learn whether the library has moved with its model. */
  private static final int WITNESSES = 50;

  /** The model's own note. Those of its images are {@link FileRecord}s. */
  record Note(URI folder, @Nullable Detection detection) {}

  public final Matcher matcher;
  private final Path model;
  private final Path folder;
  private final Path folderAtSave;
  private @Nullable Detection detection;
  private final Map<Integer, Optional<FileRecord>> located = new HashMap<>();
  private final boolean movedAlong;

  /**
   * @param model where the matcher was loaded from, or will be saved
   */
  public Library(Matcher matcher, Path model) {
    this.matcher = matcher;
    this.model = model;
    this.folder = folderOf(model);
    Optional<Note> note = parse(Internals.note(matcher), Note.class);
    this.folderAtSave = note.map(saved -> Path.of(saved.folder)).orElse(folder);
    this.movedAlong = !folder.equals(folderAtSave) && hasMovedAlong();
    this.detection = note.map(Note::detection).map(this::withMaskFound).orElse(null);
  }

  private static Path folderOf(Path model) {
    return requireNonNull(FileRecord.folderOf(model).getParent());
  }

  private <T> Optional<T> parse(@Nullable String note, Class<T> type) {
    try {
      return note == null ? Optional.empty() : Optional.of(JSON.readValue(note, type));
    } catch (JsonProcessingException e) {
      throw Internals.failure("read", model, new IOException("the model is damaged (a note)", e));
    }
  }

  /** The numbers of the images that have not been removed. */
  public List<Integer> images() {
    return IntStream.range(0, matcher.imageCount())
        .filter(image -> !matcher.isRemoved(image))
        .boxed()
        .toList();
  }

  /** An image that has no name goes by its number, as "#3". */
  public String name(int image) {
    return matcher.imageName(image).orElse("#" + image);
  }

  /** Where an image's file is, or was last. Without a record, only an absolute name tells. */
  public Optional<Path> file(int image) {
    return record(image)
        .map(FileRecord::path)
        .or(() -> asPath(name(image)).filter(Path::isAbsolute).map(FileRecord::placeOf));
  }

  /** The same, or else what its name means here. That will do to show it, but may be another. */
  public Optional<Path> likelyFile(int image) {
    return file(image).or(() -> asPath(name(image)).map(FileRecord::placeOf));
  }

  /** A program may have stored any text as a name. */
  public static Optional<Path> asPath(String name) {
    try {
      return Optional.of(Path.of(name));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** The images whose file is known, by that file. */
  public Map<Path, List<Integer>> byFile() {
    Map<Path, List<Integer>> numbers = new HashMap<>();
    for (int image : images()) {
      file(image)
          .ifPresent(file -> numbers.computeIfAbsent(file, f -> new ArrayList<>()).add(image));
    }
    return numbers;
  }

  Optional<FileRecord> record(int image) {
    return located.computeIfAbsent(image, number -> saved(number).map(this::locate));
  }

  private Optional<FileRecord> saved(int image) {
    return parse(Internals.note(matcher, image), FileRecord.class);
  }

  private FileRecord locate(FileRecord saved) {
    Path along = along(saved.path());
    return along.equals(saved.path())
        ? saved
        : saved
            .foundAt(along)
            .or(() -> saved.foundAt(saved.path()))
            .orElseGet(() -> movedAlong ? saved.movedTo(along) : saved);
  }

  /** Where a file is if it has moved with the model. */
  private Path along(Path file) {
    return Objects.equals(file.getRoot(), folderAtSave.getRoot()) && !folder.equals(folderAtSave)
        ? folder.resolve(folderAtSave.relativize(file)).normalize()
        : file;
  }

  /** A file of the right name is no proof, as cameras use the same names again and again. */
  private boolean hasMovedAlong() {
    return images().stream()
        .flatMap(image -> saved(image).stream())
        .filter(saved -> Files.exists(along(saved.path())))
        .limit(WITNESSES)
        .anyMatch(saved -> saved.foundAt(along(saved.path())).isPresent());
  }

  private Detection withMaskFound(Detection saved) {
    URI mask = saved.mask();
    if (mask == null) {
      return saved;
    }
    Path before = Path.of(mask), along = along(before);
    return Files.exists(along) && (!Files.exists(before) || movedAlong)
        ? saved.withMask(along)
        : saved;
  }

  /** Returns nothing for a model that a program or an earlier release made. */
  public Optional<Detection> detection() {
    return Optional.ofNullable(detection);
  }

  public void setDetection(Detection options) {
    detection = options;
  }

  /** Adds a named image, and returns its number. */
  public int add(Features image, @Nullable FileRecord file) {
    int number = matcher.add(image);
    located.put(number, Optional.ofNullable(file));
    return number;
  }

  /** Says which file an image is of, and what to call it. */
  public void setFile(int image, FileRecord file, String name) {
    located.put(image, Optional.of(file));
    Internals.describe(matcher, image, name, Internals.note(matcher, image));
  }

  /** Writes the records into the matcher, for a model that is about to be saved at this path. */
  public void prepareFor(Path out) {
    Map<String, Integer> uses = new HashMap<>();
    for (int image : images()) {
      record(image);
      uses.merge(name(image), 1, Integer::sum);
    }
    for (int image : images()) {
      String name = name(image);
      // A name gives way to the whole path where it is outdated, or does not tell two images apart.
      boolean outdated =
          saved(image).filter(before -> before.path().toString().equals(name)).isPresent();
      boolean whole = outdated || requireNonNull(uses.get(name)) > 1;
      record(image)
          .ifPresent(
              file ->
                  Internals.describe(
                      matcher, image, whole ? file.path().toString() : name, json(file)));
    }
    Internals.setNote(matcher, json(new Note(folderOf(out).toUri(), detection)));
  }

  private static String json(Object note) {
    return JSON.valueToTree(note).toString();
  }
}

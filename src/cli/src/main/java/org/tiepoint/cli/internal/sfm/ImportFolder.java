package org.tiepoint.cli.internal.sfm;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Match;

/**
 * The files that COLMAP's feature_importer and matches_importer read. They are gathered in a hidden
 * folder and moved into place at the end, so a run that fails leaves an earlier result whole.
 */
final class ImportFolder implements AutoCloseable {
  static final String FEATURES = "features";
  static final String IMAGE_LIST = "images.txt";
  static final String MATCHES = "matches.txt";
  static final String PICTURE = "pairs.png";
  static final String RENAMED = "renamed-images";
  static final List<String> ENTRIES = List.of(FEATURES, IMAGE_LIST, MATCHES, PICTURE, RENAMED);

  private final Path folder;
  private final Path scratch;
  private final Path staged;
  private final Writer matches;
  private final Thread onInterrupt = new Thread(this::deleteScratch);
  private final Set<String> taken;
  private final List<String> names = new ArrayList<>();
  private final List<String> colmapNames = new ArrayList<>();

  /**
   * @param candidates the names of all images that may be added
   */
  ImportFolder(Path folder, List<String> candidates) throws IOException {
    this.folder = folder;
    taken = new HashSet<>(candidates);
    scratch = Files.createTempDirectory(Files.createDirectories(folder), ".tiepoint-");
    staged = scratch.resolve("staged");
    matches = Files.newBufferedWriter(scratch.resolve(MATCHES));
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  void addImage(String name, SiftFeatures features) throws IOException {
    String colmapName = withoutSpaces(name);
    try (Writer out = Files.newBufferedWriter(stage(FEATURES + "/" + colmapName + ".txt"))) {
      features.writeTo(out);
    }
    // Descriptors wait on disk, so that memory does not grow with the number of images.
    Files.write(scratch.resolve(Integer.toString(names.size())), features.descriptors());
    names.add(name);
    colmapNames.add(colmapName);
  }

  /** COLMAP's match file ends a name at white space, and has no way to quote one. */
  private String withoutSpaces(String name) {
    String changed = name.replaceAll("\\s", "_");
    while (!changed.equals(name) && !taken.add(changed)) {
      changed = changed.replaceFirst("\\.[^.]*$", "_$0");
    }
    return changed;
  }

  List<String> names() {
    return names;
  }

  /** Whether COLMAP has to read the images from {@link #RENAMED}. */
  boolean renames() {
    return !names.equals(colmapNames);
  }

  Features features(int image) {
    Path file = scratch.resolve(Integer.toString(image));
    try {
      return Features.of(Descriptors.ofBytes(Files.readAllBytes(file), ColmapRules.WIDTH));
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  void addMatches(ImagePair pair, List<Match> found) {
    try {
      matches.write(colmapNames.get(pair.query()) + " " + colmapNames.get(pair.train()) + "\n");
      for (Match match : found) {
        matches.write(match.query() + " " + match.row() + "\n");
      }
      matches.write("\n");
    } catch (IOException e) {
      throw Internals.failure("write", folder.resolve(MATCHES), e);
    }
  }

  void finish(Path imageFolder, BufferedImage picture) throws IOException {
    matches.close();
    Files.writeString(stage(IMAGE_LIST), String.join("\n", colmapNames) + "\n");
    ImageIO.write(picture, "png", stage(PICTURE).toFile());
    if (renames()) {
      for (int image = 0; image < names.size(); image++) {
        Files.copy(
            imageFolder.resolve(names.get(image)), stage(RENAMED + "/" + colmapNames.get(image)));
      }
    }
    // The matches go first and come last, so they never stand beside another run's keypoints.
    Files.deleteIfExists(folder.resolve(MATCHES));
    try (Stream<Path> files = Files.walk(staged)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = withParent(folder.resolve(staged.relativize(file)));
        Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
      }
    }
    Files.move(scratch.resolve(MATCHES), folder.resolve(MATCHES), StandardCopyOption.ATOMIC_MOVE);
  }

  private Path stage(String name) throws IOException {
    return withParent(staged.resolve(name));
  }

  private static Path withParent(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    return file;
  }

  @Override
  public void close() throws IOException {
    try {
      matches.close();
    } finally {
      deleteScratch();
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    }
  }

  private void deleteScratch() {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot delete " + scratch, e);
    }
  }
}

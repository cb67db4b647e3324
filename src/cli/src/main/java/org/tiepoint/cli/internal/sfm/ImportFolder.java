package org.tiepoint.cli.internal.sfm;

import static java.util.Objects.requireNonNull;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.commands.Outputs;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.images.Images;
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
  private static final String KEYPOINTS = ".keypoints";
  static final String MATCHES = "matches.txt";
  static final String PICTURE = "pairs.png";
  static final String RENAMED = "renamed-images";
  static final List<String> ENTRIES = List.of(FEATURES, IMAGE_LIST, MATCHES, PICTURE, RENAMED);

  private final Path folder;
  private final Path scratch;
  private final Path staged;
  private final Workspace workspace;
  private final Set<String> taken;
  private final List<String> names = new ArrayList<>();
  private final List<String> colmapNames = new ArrayList<>();
  private final Set<String> converted = new HashSet<>();
  private Writer matches = Writer.nullWriter();

  /**
   * @param candidates the names of all images that may be added
   */
  ImportFolder(Path folder, List<String> candidates) throws IOException {
    this.folder = folder;
    taken = new HashSet<>(candidates);
    workspace = new Workspace(folder);
    scratch = workspace.scratch;
    staged = scratch.resolve("staged");
  }

  /** Whether an entry among the images is the output of an earlier run. */
  static boolean isResult(Path entry) {
    return Set.of(PICTURE, RENAMED, FEATURES).contains(Folders.name(entry))
        && Files.exists(entry.resolveSibling(IMAGE_LIST))
        && Files.exists(entry.resolveSibling(PICTURE));
  }

  /** Refuses a folder in which this run would replace what is read-only, or is not its result. */
  static void checkReplaceable(Path folder, List<String> names) {
    if (Files.isDirectory(folder)) {
      Outputs.check(folder.resolve(IMAGE_LIST), Outputs.Kind.IMAGE_LIST, List.of());
      Outputs.check(folder.resolve(MATCHES), Outputs.Kind.PAIR_LIST, List.of());
      Outputs.check(folder.resolve(PICTURE), Outputs.Kind.PICTURE, List.of());
      names.stream()
          .map(name -> folder.resolve(FEATURES).resolve(name + ".txt"))
          .filter(Files::exists)
          .forEach(file -> Outputs.check(file, Outputs.Kind.FEATURE_LIST, List.of()));
    }
  }

  /**
   * @param suitsColmap whether COLMAP reads the image; if not, it gets a copy that it reads
   */
  void addImage(String name, SiftFeatures features, boolean suitsColmap) {
    try {
      Shutdown.guard(() -> writeImage(name, features, suitsColmap));
    } catch (IOException e) {
      throw Internals.failure("write to", folder, e);
    }
  }

  private void writeImage(String name, SiftFeatures features, boolean suitsColmap)
      throws IOException {
    String colmapName = forColmap(name, suitsColmap);
    if (!suitsColmap) {
      converted.add(name);
    }
    try (Writer out = Files.newBufferedWriter(stage(FEATURES + "/" + colmapName + ".txt"))) {
      features.writeTo(out);
    }
    // Descriptors wait on disk, so that memory does not grow with the number of images.
    Files.write(scratch.resolve(Integer.toString(names.size())), features.descriptors());
    Files.write(
        scratch.resolve(names.size() + KEYPOINTS), ColmapKeypoints.encode(features.keypoints()));
    names.add(name);
    colmapNames.add(colmapName);
  }

  /** COLMAP's match file ends a name at white space, and has no way to quote one. */
  private String forColmap(String name, boolean suitsColmap) {
    String changed = name.replaceAll("\\s", "_") + (suitsColmap ? "" : ".png");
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
      Descriptors rows = Descriptors.ofBytes(Files.readAllBytes(file), ColmapRules.WIDTH);
      byte[] keypoints = Files.readAllBytes(scratch.resolve(image + KEYPOINTS));
      return Features.of(rows, ColmapKeypoints.decode(keypoints, rows.rows(), names.get(image)));
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  void beginMatches() throws IOException {
    Shutdown.guard(() -> matches = Files.newBufferedWriter(scratch.resolve(MATCHES)));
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
    Shutdown.guard(
        () -> {
          Files.writeString(stage(IMAGE_LIST), String.join("\n", colmapNames) + "\n");
          try (OutputStream out = Files.newOutputStream(stage(PICTURE));
              ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(picture, "png", png);
          }
        });
    for (int image = 0; image < names.size() && renames(); image++) {
      Path original = imageFolder.resolve(names.get(image));
      String copy = RENAMED + "/" + colmapNames.get(image);
      if (converted.contains(names.get(image))) {
        Shutdown.guard(() -> Images.convert(original, stage(copy)));
      } else {
        Shutdown.guard(() -> Files.copy(original, stage(copy)));
      }
    }
    Shutdown.guard(this::moveIntoPlace);
  }

  private void moveIntoPlace() throws IOException {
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
    try (workspace) {
      matches.close();
    }
  }
}

package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** A model stays true to its photographs, wherever they and it go. */
class LibraryTest {
  private static final int SIDE = 80;

  @TempDir Path root;
  private Path photos;
  private Path model;

  @BeforeEach
  void indexThreePhotographs() throws IOException {
    root = root.toRealPath();
    photos = Files.createDirectories(root.resolve("home/photos"));
    model = root.resolve("home/m.tpm");
    for (int i = 0; i < 3; i++) {
      photograph(photos.resolve(i + ".bmp"), i);
    }
    Run.json("index", photos, "--out", model);
  }

  /** All have the same size in bytes, so that it tells nothing. */
  private static Path photograph(Path file, int subject) throws IOException {
    Files.createDirectories(file.getParent());
    return Pictures.save(
        file, Pictures.patch(SIDE * (subject % 3), 20 + SIDE * (subject / 3), SIDE));
  }

  private List<String> files() throws IOException {
    return Run.json("model", "info", model)
        .get("stored")
        .valueStream()
        .map(image -> image.get("image") + " " + image.get("file").asText().replace(root + "/", ""))
        .toList();
  }

  @Test
  void syncDetectsOnlyWhatIsNewOrChanged() throws IOException {
    Files.move(photos.resolve("0.bmp"), photos.resolve("renamed.bmp"));
    FileTime before = Files.getLastModifiedTime(photos.resolve("1.bmp"));
    Files.setLastModifiedTime(photograph(photos.resolve("1.bmp"), 3), before);
    Files.delete(photos.resolve("2.bmp"));
    photograph(photos.resolve("new.bmp"), 4);
    Files.writeString(photos.resolve("broken.png"), "no image");
    JsonNode result = Run.json("model", "sync", model, photos);
    for (String key : List.of("added", "replaced", "renamed", "removed", "skipped")) {
      assertThat(result.get(key)).as(key).hasSize(1);
    }
    assertThat(files())
        .containsExactly(
            "0 home/photos/renamed.bmp", "3 home/photos/1.bmp", "4 home/photos/new.bmp");

    Files.setLastModifiedTime(photos.resolve("new.bmp"), FileTime.fromMillis(0));
    assertThat(Run.json("model", "sync", model, photos).get("unchanged").asInt()).isEqualTo(3);
  }

  @Test
  void syncFollowsSwappedNamesAndAMovedFolder() throws IOException {
    Files.move(
        photos.resolve("0.bmp"), photos.resolve("2.bmp"), StandardCopyOption.REPLACE_EXISTING);
    Files.move(photos.resolve("1.bmp"), photos.resolve("0.bmp"));
    Run.json("model", "sync", model, photos);
    assertThat(files()).containsExactly("0 home/photos/2.bmp", "1 home/photos/0.bmp");

    Files.delete(photos.resolve("0.bmp"));
    Run.json("model", "sync", model, Files.move(photos, root.resolve("elsewhere")));
    assertThat(files()).containsExactly("0 elsewhere/2.bmp");
  }

  @Test
  void syncRefusesAFolderThatWouldCostPhotographs() throws IOException {
    byte[] before = Files.readAllBytes(model);
    Path other = root.resolve("other");
    Run.of("model", "sync", model, other).failsWith("does not exist");
    Run.of("model", "sync", model, Files.createDirectory(other)).failsWith("holds no images");
    photograph(other.resolve("0.bmp"), 4);
    Run.of("model", "sync", model, other).failsWith("outside the folder");
    Files.move(photos, root.resolve("unmounted"));
    Run.of("model", "sync", model, other).failsWith("outside the folder");
    Files.writeString(Files.createDirectory(photos).resolve("stray.json"), "{}");
    Run.of("model", "sync", model, photos).failsWith("no file that can be read");
    assertThat(model).hasBinaryContent(before);
  }

  @Test
  void subfoldersAreSyncedAndRemoved() throws IOException {
    Run.json("model", "add", model, photograph(photos.resolve("day/a.bmp"), 3));
    photograph(photos.resolve("day/b.bmp"), 4);
    photograph(photos.resolve("day2/a.bmp"), 5);
    Run.json("model", "sync", model, photos);
    assertThat(files()).hasSize(6);
    Run.of("model", "remove", model, "a.bmp").failsWith("may mean");
    Run.of("model", "remove", model, "").failsWith("holds no image");
    assertThat(Run.json("model", "remove", model, photos.resolve("day")).get("removed")).hasSize(2);
    assertThat(files()).hasSize(4).contains("5 home/photos/day2/a.bmp");
  }

  @Test
  void aLibraryThatMovesWithItsModelIsFound() throws IOException {
    Path moved = Files.move(root.resolve("home"), root.resolve("moved"));
    model = moved.resolve("m.tpm");
    Run.json("model", "add", model, photograph(moved.resolve("photos/1.bmp"), 4));
    assertThat(files())
        .containsExactly("0 moved/photos/0.bmp", "2 moved/photos/2.bmp", "3 moved/photos/1.bmp");
  }

  @Test
  void aModelThatMovesAloneTakesNoOtherFileForItsOwn() throws IOException {
    Path namesake = photograph(root.resolve("away/photos/1.bmp"), 4);
    model = Files.move(model, root.resolve("away/m.tpm"));
    Files.move(photos, root.resolve("unmounted"));
    Run.json("model", "add", model, namesake);
    assertThat(files()).hasSize(4).contains("1 home/photos/1.bmp", "3 away/photos/1.bmp");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void namesThatAreNotUtf8StayApart() throws IOException {
    Files.move(photos.resolve("0.bmp"), Path.of(URI.create(photos.toUri() + "%E9.bmp")));
    Files.move(photos.resolve("1.bmp"), Path.of(URI.create(photos.toUri() + "%E8.bmp")));
    assertThat(Run.json("model", "sync", model, photos).get("renamed")).hasSize(2);
    assertThat(Run.json("model", "sync", model, photos).get("unchanged").asInt()).isEqualTo(3);
    Run.json("model", "add", model, photos);
    assertThat(files()).hasSize(3);
  }

  @Test
  void nothingIsReplacedWhereAModelCannotTell() throws IOException {
    Path file = Path.of("").toAbsolutePath().relativize(photos.resolve("0.bmp"));
    Matcher unrecorded = Matcher.create();
    unrecorded.add(Model.loadModel(model).image(1).orElseThrow().named(file.toString()));
    Model.saveModel(unrecorded, model);
    Run.of("model", "sync", model, photos).failsWith("does not record which file");
    Run.json("model", "add", model, file);
    assertThat(files()).containsExactly("0 null", "1 home/photos/0.bmp");
  }

  @Test
  void addAndQueryDetectAsTheModelDid() throws IOException {
    Mat left = new Mat(SIDE, SIDE, CvType.CV_8U, Scalar.all(0));
    left.colRange(0, SIDE / 2).setTo(Scalar.all(255));
    Path mask = Pictures.save(root.resolve("mask.png"), left);
    Run.json("index", photos, "--out", model, "--max-features=5", "--mask", mask);
    Run.json("model", "remove", model, photos);
    Path added = photograph(root.resolve("added.bmp"), 4);
    Run.json("model", "add", model, added);
    Features stored = Model.loadModel(model).image(3).orElseThrow();
    assertThat(stored.descriptors().rows()).isEqualTo(5);
    for (int row = 0; row < 5; row++) {
      assertThat(stored.keypoints().orElseThrow().x(row)).isLessThan(SIDE / 2f);
    }
    Run query = Run.of("query", model, Run.IMAGES.resolve("box.png"), "--json");
    assertThat(query.notices()).isEmpty();
    assertThat(query.json().at("/queries/0/descriptors").asInt()).isEqualTo(5);
    Files.delete(mask);
    Run.of("model", "add", model, added).failsWith("mask.png, is gone");
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "true, 512", "false, 0.001953125"})
  void aProgramsFormOfSiftIsFollowed(boolean root, float factor) throws IOException {
    Features plain = Model.loadModel(model).image(1).orElseThrow();
    float[] values = (root ? plain.descriptors().rootSift() : plain.descriptors()).toFloats();
    for (int i = 0; i < values.length; i++) {
      values[i] *= factor;
    }
    Matcher own = Matcher.create();
    own.add(Features.of(Descriptors.ofFloats(values, 128), plain.keypoints().orElseThrow()));
    Model.saveModel(own, model);
    assertThat(Run.json("model", "info", model).get("rootSift").asBoolean()).isEqualTo(root);
    assertThat(
            Run.json("query", model, photos.resolve("1.bmp"))
                .at("/queries/0/results/0/score")
                .asDouble())
        .isGreaterThan(0.9);
  }

  @Test
  void noFileOfAnotherKindAndNoReadOnlyOneIsReplaced() throws IOException {
    Path one = photos.resolve("0.bmp"), two = photos.resolve("1.bmp");
    Path database = Files.copy(Run.FIXTURES.resolve("colmap.db"), root.resolve("scene.db"));
    Run.of("index", photos, "--out", database).failsWith("an SQLite database, not a model");
    Run.of("colmap", database, "--out", model, "--overwrite").failsWith("not a COLMAP database");
    Run.of("colmap", database, "--write-list", model).failsWith("not a list of pairs");
    for (String name : List.of("sift.npy", "sift.json")) {
      Path descriptors = Files.copy(Run.FIXTURES.resolve(name), root.resolve(name));
      Run.of("match", one, two, "--out", descriptors).failsWith("not a table of matches");
      Files.delete(descriptors);
      Run.json("match", one, one, "--out", descriptors);
      Run.json("match", one, two, "--out", descriptors);
    }
    assertThat(model.toFile().setReadOnly()).isTrue();
    Run.of("model", "remove", model, one).failsWith("read-only");
    assertThat(files()).hasSize(3);
  }

  @Test
  void aLockFileThatIsLeftOverHoldsUpNobody() throws IOException {
    Path lock = model.resolveSibling(".tiepoint-%08x.lock".formatted("m.tpm".hashCode()));
    Files.writeString(lock, "x");
    Run.json("model", "remove", model, 0);
    assertThat(lock).doesNotExist();
  }
}

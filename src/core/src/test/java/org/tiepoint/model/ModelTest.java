package org.tiepoint.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.tiepoint.testing.Samples.lists;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.io.AtomicFile;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

class ModelTest {
  @TempDir Path folder;

  private final Matcher small =
      Models.varied("kd-forest(seed=9)", new Samples(Descriptors.Type.BYTE, 5, 1), 30);

  private static void assertFails(ThrowingCallable call, Object file, String cause) {
    assertThatThrownBy(call)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  @ParameterizedTest
  @FieldSource("org.tiepoint.testing.Samples#SPECS")
  void aLoadedMatcherAnswersSavesAndGrowsAsTheOriginal(String spec) {
    for (Descriptors.Type type : Descriptors.Type.values()) {
      if (Samples.suits(spec, type)) {
        Samples samples = new Samples(type, 19, 2);
        Matcher original = Models.varied(spec, samples, spec.equals("default") ? 5000 : 600);
        Descriptors query = samples.clustered(50);
        byte[] model = Models.bytes(original);
        Matcher loaded = Models.read(model);
        assertThat(loaded.spec()).isEqualTo(original.spec());
        assertThat(loaded.explain()).isEqualTo(original.explain());
        assertThat(lists(loaded.knn(query, 3, null)))
            .isEqualTo(lists(original.knn(query, 3, null)));
        assertThat(Arrays.mismatch(Models.bytes(loaded), model)).isNegative();

        Descriptors more = samples.clustered(250);
        assertThat(loaded.add(more)).isEqualTo(original.add(more));
        assertThat(Arrays.mismatch(Models.bytes(loaded), Models.bytes(original))).isNegative();
      }
    }
  }

  @Test
  void keepsNumbersNamesAndKeypoints() {
    String name = "../写真 \"7\"\n\0😀.png";
    small.add(Features.of(Descriptors.ofFloats(new float[0], 3)).named(name));
    Path file = folder.resolve("my map.tpm");
    Model.saveModel(small, file);
    Matcher loaded = Model.loadModel(file);
    assertThat(loaded.imageCount()).isEqualTo(6);
    assertThat(loaded.image(0).flatMap(Features::name)).contains("façade 1.png");
    assertThat(loaded.image(1).orElseThrow().descriptors().rows()).isZero();
    assertThat(loaded.image(2)).isEmpty();
    assertThat(loaded.image(4).flatMap(Features::name)).isEmpty();
    assertThat(loaded.image(5).flatMap(Features::name)).contains(name);
    Keypoints points = loaded.image(3).flatMap(Features::keypoints).orElseThrow();
    assertThat(new float[] {points.x(1), points.y(1), points.angle(1)}).containsExactly(3, 4, 6);
    assertThat(points.octave(1)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "hc-forest", "hnsw"})
  void holdsNothingOfARemovedImage(String spec) {
    Samples samples = new Samples(Descriptors.Type.BITS, 32, 1);
    Descriptors secret = samples.uniform(10);
    Matcher matcher = Matcher.create(spec);
    matcher.add(samples.uniform(200));
    matcher.add(Features.of(secret).named("secret.jpg"));
    matcher.train();
    String firstRow = new String(secret.toBytes(), 0, 32, ISO_8859_1);
    assertThat(text(matcher)).contains(firstRow, "secret.jpg");
    matcher.remove(1);
    assertThat(text(matcher)).doesNotContain(firstRow, "secret.jpg");
  }

  private static String text(Matcher matcher) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Model.write(matcher, bytes);
    return bytes.toString(ISO_8859_1);
  }

  @Test
  void keepsAMatcherThatHasNoImages() {
    Matcher loaded = Models.read(Models.bytes(Matcher.create("auto(metric=l1,seed=3)")));
    assertThat(loaded.spec()).hasToString("auto(metric=l1,seed=3)");
    assertThat(loaded.imageCount()).isZero();
  }

  @Test
  void theOldFileStaysWholeDuringASaveAndAfterOneThatFails() throws IOException {
    Path file = folder.resolve("map.tpm");
    Model.saveModel(small, file);
    byte[] old = Files.readAllBytes(file);
    AtomicFile.Content fillsTheDisk =
        out -> {
          out.write(new byte[100_000]);
          assertThat(file).hasBinaryContent(old);
          throw new IOException("No space left on device");
        };
    assertFails(() -> AtomicFile.write(file, fillsTheDisk), file, "No space left");
    small.add(Descriptors.ofFloats(new float[3], 3));
    assertThatThrownBy(() -> Model.saveModel(small, file)).hasMessageContaining("width");
    assertThat(file).hasBinaryContent(old);
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).containsExactly(file);
    }
  }

  @Test
  void aSaveKeepsTheLinkToAFileAndItsPermissions() throws IOException {
    assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Path file = Files.createFile(folder.resolve("private.tpm"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.tpm"), file);
    Model.saveModel(small, link);
    assertThat(link).isSymbolicLink();
    assertThat(file).hasBinaryContent(Models.bytes(small));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void pathsThatCannotServeAreNamed() {
    Path missing = folder.resolve("no/such.tpm");
    assertFails(() -> Model.loadModel(missing), missing, "no such file");
    assertFails(() -> Model.saveModel(small, missing), missing, "no such file or folder");
    assertFails(() -> Model.loadModel(folder), folder, "cannot read");
    assertFails(() -> Model.saveModel(small, folder), folder, "not a regular file");
  }

  @Test
  void foreignAndNewerFilesAreToldApart() throws IOException {
    Path file = folder.resolve("map.tpm");
    Files.writeString(file, "");
    assertFails(() -> Model.loadModel(file), file, "only 0 bytes");
    Files.writeString(file, "%YAML:1.0\n---\nformat: 3\n");
    assertFails(() -> Model.loadModel(file), file, "not a Tiepoint model");
    ByteBuffer model = ByteBuffer.wrap(Models.bytes(small)).order(ByteOrder.LITTLE_ENDIAN);
    Files.write(file, Arrays.copyOf(model.array(), model.limit() + 2));
    assertFails(() -> Model.loadModel(file), file, "2 bytes follow");
    Files.write(file, model.putInt(8, 77).putInt(12, ~77).array());
    assertFails(() -> Model.loadModel(file), file, "version 77, which is newer");
  }

  @Test
  void aModelLargerThanTheHeapIsRefused() {
    ByteArrayInputStream start = new ByteArrayInputStream(Models.bytes(small));
    assertFails(() -> Model.read(start, 1L << 40, "huge.tpm"), "huge.tpm", "-Xmx");
  }
}

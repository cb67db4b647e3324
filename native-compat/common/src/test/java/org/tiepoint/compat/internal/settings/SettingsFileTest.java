package org.tiepoint.compat.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.compat.internal.storage.FileStorage;
import org.tiepoint.index.IndexSpec;

class SettingsFileTest {
  private static final Settings START = settings("default");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          default | algorithm=0 | checks=32 | exact
          default | algorithm=1 trees=8 | checks=64 | kd-forest(trees=8,checks=64,leaf=1)
          default | algorithm=1 | checks=-1 | kd-forest(trees=4,checks=-1,leaf=1)
          default | algorithm=1 | checks=-2 | kd-forest(trees=4,leaf=1)
          default | algorithm=2 iterations=-1 | | kmeans-tree(branching=32,iterations=100,checks=32,leaf=4)
          default | algorithm=3 trees=2 branching=8 | | kd-forest(trees=2,checks=32,leaf=1)
          default | algorithm=4 | checks=32 | kd-forest(trees=1,checks=-1,leaf=10)
          default | algorithm=5 leaf_size=9 | | hc-forest(trees=4,checks=32,branching=32,leaf=9)
          default | algorithm=6 table_number=6 key_size=12 multi_probe_level=1 | | lsh(tables=6,bits=12,probes=13)
          default | algorithm=6 key_size=32 multi_probe_level=99 | | lsh(tables=12,bits=32,probes=65536)
          default | algorithm=6 | checks=-1 | exact
          default | algorithm=255 | checks=-1 | exact
          default | | | default
          default | | checks=500 | kd-forest(trees=4,checks=500,leaf=1)
          hnsw(metric=l1,seed=3) | algorithm=0 | | exact(metric=l1,seed=3)
          exact(metric=l2) | algorithm=6 | | lsh(tables=12,bits=20,probes=211)
          exact(metric=hamming2) | algorithm=6 | | lsh(tables=12,bits=20,probes=211,metric=hamming2)
          kd-forest(trees=9,leaf=2) | algorithm=1 | checks=7 | kd-forest(trees=9,checks=7,leaf=2)
          """)
  void mergesOpenCvParameters(String current, String index, String search, String expected) {
    assertThat(read(yaml(index, search), settings(current))).isEqualTo(settings(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          algorithm=42 | | algorithm must be 0 to 6 or 255, but is 42
          algorithm=254 | | saveModel
          algorithm=1 trees=0 | | trees must be
          algorithm=1 trees=many | | trees must be a number, but is 'many'
          algorithm=1 trees=2.5 | | trees must be a 32-bit whole number
          algorithm=1 trees=99999999999 | | trees must be a 32-bit whole number
          algorithm=1 | checks=0 | checks must be
          algorithm=2 branching=1 | | branching must be
          algorithm=6 key_size=40 | | key_size
          algorithm=6 multi_probe_level=-1 | | multi_probe_level
          """)
  void refusesBadValues(String index, String search, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(yaml(index, search), START))
        .withMessageContainingAll("test.yml", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kd-forest(leaf=3,seed=5) | checks | 77 | kd-forest(checks=77,leaf=3,seed=5)
          kd-forest(leaf=3,metric=l1) | algorithm | 0 | exact(metric=l1)
          hnsw(m=8) | trees | 2 | kd-forest(trees=2,checks=32,leaf=1)
          lsh(probes=5) | table_number | 3 | lsh(tables=3,probes=5)
          exact(metric=hamming2) | key_size | 9 | lsh(tables=12,bits=9,probes=46,metric=hamming2)
          auto(seconds=2) | target_precision | 0.5 | auto(precision=0.5,seconds=2)
          hnsw(m=8) | tiepoint_spec | hnsw(m=9) | hnsw(m=9)
          ivf(cells=6) | tiepoint_spec | ivf(cells=6,focus=true) | ivf(cells=6)
          """)
  void anEditWins(String written, String name, String value, String expected) throws IOException {
    Path file = folder.resolve("edited.yml");
    SettingsFile.write(file, settings(written), null);
    String item = "(\"" + name + "\"\\s+type: \\d+\\s+value: ).*";
    assertThat(read(Files.readString(file).replaceFirst(item, "$1" + value), START))
        .isEqualTo(settings(expected));
  }

  @Test
  void readsOldTypeCodesInAFileAsPeopleTypeIt() {
    String text =
        "\uFEFF"
            + """
            %YAML:1.0
            # ORB
            indexParams:
              - { name:algorithm, type:23, value:6 }
              - { name: "key_size", type: 4, value: 10 }  # bits
            searchParams:
              - name:sorted
                type: 15
                value: true
            """
                .replace("\n", "\r\n");
    assertThat(read(text, START)).isEqualTo(settings("lsh(tables=12,bits=10,probes=56)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"yml", "xml", "json", "yml.gz"})
  void readsWhatSaveWroteAndRefusesHalfOfIt(String extension) throws IOException {
    Path file = folder.resolve("saved." + extension);
    Settings saved = Settings.of(IndexSpec.parse("exact(metric=l1)"), true);
    SettingsFile.write(file, saved, "my_object");
    assertThat(FileStorage.read(file).has("my_object")).isTrue();
    assertThat(SettingsFile.read(file, START)).isEqualTo(saved);

    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SettingsFile.read(file, START))
        .withMessageContaining(file.toString());
  }

  @Test
  void namesAMissingFileOrFolder() {
    Path file = folder.resolve("absent/settings.yml");
    assertThatThrownBy(() -> SettingsFile.read(file, START))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.toString(), "no such file");
    assertThatThrownBy(() -> SettingsFile.write(file, START, null))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContainingAll(file.toString(), "no such file");
  }

  /** The folders are named after the version of OpenCV that wrote their files. */
  @Test
  void readsEveryFileThatOpenCvWrote() throws IOException {
    Path fixtures = Path.of("src/test/resources/settings");
    Map<String, String> expected =
        Map.of(
            "bf", "default",
            "linear", "exact",
            "default", "kd-forest",
            "kdtree", "kd-forest",
            "embedded", "kd-forest",
            "kmeans", "kmeans-tree",
            "composite", "kmeans-tree",
            "hierarchical", "hc-forest",
            "lsh", "lsh",
            "autotuned", "auto");
    List<Path> files;
    try (Stream<Path> all = Files.walk(fixtures)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    assertThat(files).hasSizeGreaterThan(10);
    for (Path file : files) {
      String kind = file.getFileName().toString().replaceAll("^flann-|[-.].*", "");
      if (kind.equals("saved")) {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> SettingsFile.read(file, START))
            .withMessageContaining("254");
      } else {
        assertThat(SettingsFile.read(file, START).spec().name())
            .as(file.toString())
            .isEqualTo(expected.get(kind));
      }
    }
  }

  private static Settings settings(String spec) {
    return Settings.of(IndexSpec.parse(spec), false);
  }

  private static Settings read(String text, Settings current) {
    return SettingsFile.read(
        FileStorage.parse(text.getBytes(UTF_8), "test.yml"), "test.yml", current);
  }

  private static String yaml(String index, String search) {
    return "%YAML:1.0\nindexParams: " + items(index) + "\nsearchParams: " + items(search) + "\n";
  }

  private static String items(String pairs) {
    return Stream.ofNullable(pairs)
        .flatMap(all -> Arrays.stream(all.split(" ", -1)))
        .map(pair -> "{name: " + pair.replace("=", ", type: 4, value: ") + "}")
        .collect(Collectors.joining(", ", "[", "]"));
  }
}

package org.tiepoint.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;
import org.tiepoint.tune.Tuning;

/** Committed models still open and give their matches, on every kernel set. */
class ModelFixturesTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("tiepoint.root"), "src/core/src/test/resources/models");

  record Fixture(String name, String spec, Descriptors.Type type) {
    Matcher build() {
      return Models.varied(spec, new Samples(type, 16, 1), 120);
    }
  }

  /** Efforts are low, so that the matches depend on the stored index. */
  static final List<Fixture> FIXTURES =
      List.of(
          new Fixture("exact", "exact(metric=cosine)", Descriptors.Type.FLOAT),
          new Fixture("auto", "auto(precision=1)", Descriptors.Type.BYTE),
          new Fixture("signs", "signs(margin=0.7)", Descriptors.Type.BYTE),
          new Fixture("signs-floats", "signs(margin=0.7)", Descriptors.Type.FLOAT),
          new Fixture("signs-bits", "signs(margin=0.3)", Descriptors.Type.BITS),
          new Fixture("ivf-signs", "ivf-signs(reach=0.3,cells=3)", Descriptors.Type.BYTE),
          new Fixture("ivf-signs-floats", "ivf-signs(reach=0.3,cells=3)", Descriptors.Type.FLOAT),
          new Fixture("ivf-signs-bits", "ivf-signs(reach=0.3,cells=6)", Descriptors.Type.BITS),
          new Fixture("ivf", "ivf(cells=6,components=8,probes=1)", Descriptors.Type.FLOAT),
          new Fixture("ivf-bits", "ivf(cells=6,probes=1)", Descriptors.Type.BITS),
          new Fixture("ivf-pq", "ivf-pq(cells=6,probes=1)", Descriptors.Type.BYTE),
          new Fixture(
              "kd-forest", "kd-forest(trees=2,checks=8,rotate=true)", Descriptors.Type.BYTE),
          new Fixture("ps-forest", "ps-forest(trees=2,checks=8,depth=3)", Descriptors.Type.BYTE),
          new Fixture(
              "kmeans-tree", "kmeans-tree(branching=4,leaf=8,checks=8)", Descriptors.Type.FLOAT),
          new Fixture(
              "hc-forest", "hc-forest(trees=2,branching=4,leaf=8,checks=8)", Descriptors.Type.BITS),
          new Fixture("hnsw", "hnsw(m=3,ef=4)", Descriptors.Type.BYTE),
          new Fixture("lsh", "lsh(tables=2,probes=4)", Descriptors.Type.BYTE),
          new Fixture("lsh-bits", "lsh(tables=2,probes=4)", Descriptors.Type.BITS));

  /** A line for each row of the last two images: its neighbours, as image:row:distance. */
  private static List<String> matches(Matcher matcher) {
    List<String> lines = new ArrayList<>();
    for (int image = matcher.imageCount() - 2; image < matcher.imageCount(); image++) {
      Descriptors query = matcher.image(image).orElseThrow().descriptors();
      for (var list : Samples.lists(matcher.knn(query, 8, null))) {
        lines.add(
            list.stream()
                .map(m -> m.image() + ":" + m.row() + ":" + Float.toHexString(m.distance()))
                .collect(Collectors.joining(" ")));
      }
    }
    return lines;
  }

  @ParameterizedTest
  @FieldSource("FIXTURES")
  void opensAndGivesTheStoredMatches(Fixture fixture) throws IOException {
    Path model = FOLDER.resolve(fixture.name + ".tpm");
    Path matches = FOLDER.resolve(fixture.name + ".txt");
    if (Boolean.getBoolean("fixtures.write") && !Files.exists(model)) {
      Matcher matcher = fixture.build();
      Files.createDirectories(FOLDER);
      Model.saveModel(matcher, model);
      Files.write(matches, matches(matcher));
    }
    assertThat(matches(Model.loadModel(model)))
        .as("%s; docs/model-format.md says when and how to write one", model.getFileName())
        .isEqualTo(Files.readAllLines(matches));
  }

  static List<Fixture> invertedFiles() {
    return FIXTURES.stream().filter(fixture -> fixture.name.matches("(ivf|signs).*")).toList();
  }

  /** Formats 1 and 2 laid these out in another way. */
  @ParameterizedTest
  @MethodSource("invertedFiles")
  void anOlderInvertedFileIsBuiltAgainFromItsRows(Fixture fixture) {
    Matcher older = Model.loadModel(FOLDER.resolve("rebuilt/" + fixture.name + ".tpm"));
    assertThat(matches(older)).isEqualTo(matches(fixture.build()));
    assertThat(older.image(0).orElseThrow().name()).contains("façade 1.png");
    assertThat(matches(Models.read(Models.bytes(older)))).isEqualTo(matches(older));
  }

  /** Each name ends in the file's format. In format 1 the default index set the focus too. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          focus-default-1 | default | 1500
          focus-ivf-1 | ivf | 120
          focus-ivf-pq-2 | ivf-pq(cells=6,seed=3) | 120
          focus-tuned-2 | auto | 120
          """)
  void aStoredFocusIsPassedOver(String name, String spec, int rows) {
    Matcher older = Model.loadModel(FOLDER.resolve("rebuilt/" + name + ".tpm"));
    assertThat(older.spec()).hasToString(spec);
    assertThat(older.explain()).startsWith("ivf").doesNotContain("focus");
    var found = Samples.lists(older.knn(older.image(0).orElseThrow().descriptors(), 1));
    assertThat(found).hasSize(rows).allMatch(list -> list.get(0).row() == list.get(0).query());
  }

  @Test
  void aTuningWithAFocusKeepsItsOtherSettings() {
    Tuning tuning =
        Model.loadModel(FOLDER.resolve("rebuilt/focus-tuned-2.tpm")).tuning().orElseThrow();
    assertThat(tuning.spec()).hasToString("ivf(cells=6,reach=0.5)");
    assertThat(tuning.frontier())
        .extracting(point -> point.spec().toString())
        .containsExactly("ivf(seed=3)", "ivf(cells=6,reach=0.5)");
  }

  @Test
  void onlyAStoredSpecMayHaveAFocus() {
    for (String index : List.of("ivf", "ivf-pq")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Matcher.create(index + "(focus=true)"))
          .withMessageContaining(index + " has no setting 'focus'; it takes cells");
    }
  }

  @Test
  void everyIndexHasOne() {
    assertThat(FIXTURES).extracting(Fixture::name).containsAll(SpecTable.INDEXES);
  }
}

package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.testing.Samples;

class IndexSpecTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exact() | exact",
        "KD-Forest ( checks = 64 , trees=2 ) | kd-forest(trees=2,checks=64)",
        "kd-forest(checks=unlimited) | kd-forest(checks=-1)",
        "hc-forest(checks=1e3,seed=-7) | hc-forest(checks=1000,seed=-7)",
        "lsh(metric=SQUARED_L2) | lsh(metric=squared-l2)",
        "auto(precision=.95,sample_fraction=1e-5) | auto(precision=0.95,sample_fraction=1.0E-5)",
        "kmeans-tree(seeding=kmeans++) | kmeans-tree(seeding=kmeans++)"
      })
  void printsOneFormThatParsesBack(String text, String printed) {
    IndexSpec spec = IndexSpec.parse(text);
    assertThat(spec).hasToString(printed);
    assertThat(IndexSpec.parse(printed)).isEqualTo(spec).hasSameHashCodeAs(spec);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | there is no index",
        "kdtree | kd-forest",
        "kd-forest(trees=4 | closing parenthesis",
        "kd-forest(trees) | key=value",
        "kd-forest(trees=4,) | key=value",
        "kd-forest(trees=4,trees=5) | given twice",
        "kd-forest(tree=4) | it takes trees, checks",
        "kd-forest(trees=0) | from 1 to 64, but is 0",
        "kd-forest(trees=2.5) | whole number",
        "kd-forest(trees=four) | must be a number",
        "kd-forest(trees=1e999999999) | from 1 to 64",
        "kd-forest(checks=-2) | or -1 for unlimited",
        "kd-forest(rotate=yes) | [false, true]",
        "kmeans-tree(branching=1) | branching",
        "lsh(bits=40) | from 1 to 32",
        "auto(precision=nan) | must be a number",
        "auto(precision=95) | to 1, but is 95",
        "exact(metric=l3) | hamming2",
        "exact(seed=0.5) | seed must be a whole number"
      })
  void refusalsNameTheCause(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IndexSpec.parse(text))
        .withMessageContainingAll("'" + text + "'", cause);
  }

  @Test
  void refusesAnOverlongSpec() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> IndexSpec.parse("(".repeat(1001)))
        .withMessageContaining("1000 characters");
  }

  @Test
  void changesLeaveTheOriginalAlone() {
    IndexSpec spec = IndexSpec.parse("kd-forest");
    IndexSpec changed = spec.with("trees", 9).with(Metric.L1).with("seed", 3);
    assertThat(changed).hasToString("kd-forest(trees=9,metric=l1,seed=3)");
    assertThat(spec.has("trees")).isFalse();
    assertThat(spec.get("trees")).isEqualTo(4);
    assertThat(spec.metricFor(Descriptors.Type.BITS)).isEqualTo(Metric.HAMMING);
    assertThat(spec.metricFor(Descriptors.Type.BYTE)).isEqualTo(Metric.L2);
    assertThat(changed.metricFor(Descriptors.Type.BITS)).isEqualTo(Metric.L1);
  }

  @ParameterizedTest
  @FieldSource("org.tiepoint.index.internal.SpecTable#INDEXES")
  void everyIndexIsInTheSharedSuiteAndTheManual(String name) throws IOException {
    assertThat(Samples.SPECS).anyMatch(spec -> IndexSpec.parse(spec).name().equals(name));
    String manual =
        Files.readString(Path.of(System.getProperty("tiepoint.root"), "docs", "indexes.md"));
    assertThat(manual).contains("`" + name + "`");
    assertThat(SpecTable.params(name).stream().map(Param::key))
        .as("settings, each with a row in docs/indexes.md")
        .allMatch(key -> manual.contains("| `" + key + "` |"));
  }
}

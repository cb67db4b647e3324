package org.tiepoint.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** Settings files and models, as they reach a matcher through an adapter. */
@Timeout(120)
public abstract class FileSuite<M, D> extends SuiteBase<M, D> {
  protected FileSuite(Adapter<M, D> adapter) {
    super(adapter);
  }

  /** The file that OpenCV's users write by hand; {@code keys} is like "trees=4 leaf_size=9". */
  private static String settingsFile(Path folder, int algorithm, String keys, int checks)
      throws IOException {
    StringBuilder text = new StringBuilder("%YAML:1.0\n---\nindexParams:\n");
    text.append("  - { name: algorithm, type: 9, value: " + algorithm + " }\n");
    text.append(keys.replaceAll("(\\w+)=(\\S+) ?", "  - { name: $1, type: 4, value: $2 }\n"));
    text.append("searchParams:\n  - { name: checks, type: 4, value: " + checks + " }\n");
    return Files.writeString(folder.resolve("flann.yml"), text).toString();
  }

  private D configured(String file) {
    D matcher = matcher("default");
    adapter.call(matcher, "read", file);
    return matcher;
  }

  @ParameterizedTest
  @CsvSource({
    "0,'',8",
    "1,trees=1,2",
    "1,trees=4,8",
    "2,'',8",
    "3,'',8",
    "4,'',3",
    "5,'',8",
    "6,'',8"
  })
  void unlimitedChecksAreExact(int algorithm, String keys, int width, @TempDir Path folder)
      throws IOException {
    M query = wholeFloats(50, width, 1000, 1);
    M train = wholeFloats(2000, width, 1000, 2);
    assertThat(knn(configured(settingsFile(folder, algorithm, keys, -1)), query, train, 10))
        .isEqualTo(knn(adapter.nativeBruteForce(L2, false), query, train, 10));
  }

  @ParameterizedTest
  @CsvSource({
    "0,''",
    "1,trees=4",
    "2,branching=2",
    "3,''",
    "4,''",
    "5,''",
    "6,''",
    "6,table_number=6 key_size=12 multi_probe_level=1",
    "6,table_number=1 key_size=32 multi_probe_level=0",
    "255,''"
  })
  void everyAlgorithmGivesFullRowsOfTrueMatches(int algorithm, String keys, @TempDir Path folder)
      throws IOException {
    D matcher = configured(settingsFile(folder, algorithm, keys, 32));
    for (int norm : List.of(L2, HAMMING)) {
      for (int rows : List.of(2, 50, 500)) {
        M query = norm == L2 ? wholeFloats(10, 32, 999, 1) : bytes(10, 32, 1);
        M train = norm == L2 ? wholeFloats(rows, 32, 999, 1) : bytes(rows, 32, 1);
        List<List<Match>> all = knn(adapter.nativeBruteForce(norm, false), query, train, rows);
        adapter.call(matcher, "clear");
        adapter.add(matcher, List.of(train));
        List<List<Match>> found = knn(matcher, query, null, 2);
        assertThat(found)
            .hasSize(10)
            .allSatisfy(row -> assertThat(row).hasSize(2).isSubsetOf(all.get(row.get(0).query())));
        assertThat(found.get(1).get(0)).isEqualTo(new Match(1, 0, 1, 0));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2,branching=1,32,branching",
    "5,branching=1,32,branching",
    "5,leaf_size=0,32,leaf_size",
    "6,key_size=40,32,key_size",
    "6,table_number=0,32,table_number",
    "6,table_number=2000000000,32,table_number",
    "6,multi_probe_level=-1,32,multi_probe_level",
    "42,'',32,42",
    "254,'',32,254",
    "1,trees=0,32,trees",
    "1,trees=2000000000,32,trees",
    "1,trees=many,32,trees",
    "1,'',-7,checks",
    "255,target_precision=2,32,target_precision"
  })
  void badParametersAreRefusedByName(
      int algorithm, String keys, int checks, String cause, @TempDir Path folder)
      throws IOException {
    String file = settingsFile(folder, algorithm, keys, checks);
    D matcher = matcher("hnsw");
    assertRefused(() -> adapter.call(matcher, "read", file), "flann.yml", cause);
    assertThat(adapter.core(matcher).spec()).hasToString("hnsw");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.yml", "a.xml", "a.json", "a.yml.gz"})
  void settingsSurviveARoundTrip(String name, @TempDir Path folder) {
    String file = folder.resolve(name).toString();
    M query = floats(20, 8, 1);
    M train = floats(30, 8, 2);
    for (String verb : List.of("write", "save")) {
      adapter.call(adapter.bruteForce(L1, true), verb, file);
      D exact = adapter.bruteForce(L2, false);
      adapter.call(exact, "read", file);
      assertThat(knn(exact, query, train, 1))
          .isEqualTo(knn(adapter.bruteForce(L1, true), query, train, 1));
      D source = matcher("hnsw(m=5,ef=7,seed=3)");
      adapter.call(source, verb, file);
      D target = matcher("default");
      adapter.add(target, List.of(train));
      adapter.call(target, "read", file);
      assertThat(adapter.core(target).spec()).isEqualTo(adapter.core(source).spec());
      assertThat(knn(target, query, null, 1)).hasSize(20);
    }
  }

  @Test
  void tunedValuesAreWrittenAndAFailedReadChangesNothing(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("tuned.yml");
    D tuned = matcher("auto(precision=0.9)");
    adapter.add(tuned, List.of(floats(2000, 16, 1)));
    assertThat(knn(tuned, floats(10, 16, 2), null, 2)).hasSize(10);
    adapter.call(tuned, "write", file.toString());
    D other = matcher("lsh");
    adapter.call(other, "read", file.toString());
    IndexSpec chosen = adapter.core(tuned).tuning().orElseThrow().spec();
    assertThat(adapter.core(other).spec()).isEqualTo(chosen);

    adapter.call(matcher("lsh"), "write", file.toString());
    String text = Files.readString(file);
    Files.writeString(file, text.substring(0, text.length() / 2));
    assertRefused(() -> adapter.call(other, "read", file.toString()), "tuned.yml");
    assertRefused(() -> adapter.call(other, "read", "absent.yml"), "absent.yml");
    assertRefused(
        () -> adapter.call(other, "write", folder.resolve("absent/a.yml").toString()), "absent");
    assertThat(adapter.core(other).spec()).isEqualTo(chosen);
  }

  @Test
  void clonesDoNotShareSettings(@TempDir Path folder) throws IOException {
    D matcher = matcher("hnsw");
    D copy = adapter.copy(matcher, true);
    adapter.call(matcher, "read", settingsFile(folder, 6, "", 32));
    assertThat(adapter.core(matcher).spec().name()).isEqualTo("lsh");
    assertThat(adapter.core(copy).spec()).hasToString("hnsw");
  }

  @Test
  void onlyTheExactMatcherReadsCrossCheck(@TempDir Path folder) {
    String file = folder.resolve("bf.yml").toString();
    adapter.call(adapter.bruteForce(L1, true), "write", file);
    M rows = wholeFloats(9, 8, 9, 1);
    assertThat(knn(configured(file), rows, rows, 2))
        .isEqualTo(knn(adapter.nativeBruteForce(L1, false), rows, rows, 2));
  }

  @Test
  void theExactMatcherSavesAndLoadsModels(@TempDir Path folder) {
    Path file = folder.resolve("a.tpm");
    M query = wholeFloats(60, 16, 99, 1);
    M train = wholeFloats(900, 16, 99, 2);
    for (D source :
        List.of(adapter.bruteForce(L1, false), matcher("kd-forest(checks=1,metric=l1)"))) {
      adapter.add(source, List.of(train));
      adapter.saveModel(source, file);
      for (boolean crossCheck : List.of(false, true)) {
        D loaded = adapter.loadBruteForce(file, crossCheck);
        assertThat(knn(loaded, query, null, 1))
            .isEqualTo(knn(adapter.nativeBruteForce(L1, crossCheck), query, train, 1));
        assertThat(adapter.call(loaded, "explain")).asString().contains("exact");
      }
    }
    assertRefused(() -> adapter.saveModel(adapter.bruteForce(99, false), file), "normType");
  }

  /** Both adapters write core's file to the byte, so each loads the other's. */
  @Test
  void aModelHoldsNothingOfItsAdapter(@TempDir Path folder) throws IOException {
    Matcher core = Matcher.create("kd-forest");
    core.add(Descriptors.ofFloats(values(300 * 8, 1), 8));
    Model.saveModel(core, folder.resolve("core.tpm"));
    D matcher = matcher("kd-forest");
    adapter.add(matcher, List.of(floats(300, 8, 1)));
    Path file = folder.resolve("adapter.tpm");
    adapter.saveModel(matcher, file);
    assertThat(file).hasSameBinaryContentAs(folder.resolve("core.tpm"));

    assertRefused(() -> adapter.saveModel(matcher, folder.resolve("absent/a.tpm")), "absent");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 999));
    assertRefused(() -> adapter.load(file), "adapter.tpm");
  }
}

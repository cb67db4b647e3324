package org.tiepoint.compat.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.FlannBasedMatcher;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;

/** Real OpenCV reads our files, matches with them and writes them again. */
class OpenCvRoundTripTest {
  private static final Settings START = Settings.of(IndexSpec.planned(), false);
  private static final List<String> EXTENSIONS = List.of("yml", "xml", "json", "xml.gz", "txt");

  @TempDir Path folder;

  @BeforeAll
  static void loadOpenCv() {
    OpenCV.loadLocally();
  }

  static Stream<Arguments> specsAndSyntaxes() {
    Stream<String> others =
        Stream.of(
            "default",
            "default(metric=hamming)",
            "exact(metric=l1)",
            "exact(metric=hamming2)",
            "kd-forest(trees=2,checks=-1,leaf=3,rotate=true,seed=-9007199254740993)",
            "kmeans-tree(branching=8,iterations=0,seeding=kmeans++)",
            "hc-forest(trees=3,metric=hamming)",
            "lsh(tables=3,bits=32,probes=-1)",
            "lsh(metric=l2)",
            "ivf(cells=9,reach=0.123456789,metric=cosine)",
            "auto(precision=0.99123456789,sample_fraction=0.000001,seconds=2)");
    return Stream.concat(SpecTable.INDEXES.stream(), others)
        .flatMap(spec -> EXTENSIONS.stream().map(extension -> Arguments.of(spec, extension)));
  }

  @ParameterizedTest
  @MethodSource("specsAndSyntaxes")
  void openCvMatchesWithOurFileAndKeepsOurSettings(String spec, String extension) {
    Settings settings = Settings.of(IndexSpec.parse(spec), true);
    Path ours = folder.resolve("ours." + extension);
    SettingsFile.write(ours, settings, null);
    assertThat(SettingsFile.read(ours, START)).isEqualTo(settings);

    FlannBasedMatcher matcher = FlannBasedMatcher.create();
    matcher.read(ours.toString());
    boolean bits = spec.contains("hamming") || (spec.startsWith("lsh") && !spec.contains("l2"));
    Mat rows = new Mat(200, 32, bits ? CvType.CV_8U : CvType.CV_32F);
    Core.setRNGSeed(1);
    Core.randu(rows, 0, 256);
    MatOfDMatch matches = new MatOfDMatch();
    matcher.match(rows, rows, matches);
    assertThat(matches.toList()).filteredOn(m -> m.queryIdx == m.trainIdx).hasSizeGreaterThan(180);

    Path theirs = folder.resolve("theirs." + extension);
    matcher.write(theirs.toString());
    assertThat(SettingsFile.read(theirs, START)).isEqualTo(settings);
    matcher.save(theirs.toString());
    assertThat(SettingsFile.read(theirs, START)).isEqualTo(settings);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yml", "xml", "json"})
  void unknownParametersSurviveOpenCv(String extension) {
    Settings settings =
        new Settings(
            IndexSpec.planned(),
            false,
            List.of(
                new Parameter(Parameter.INDEX, "note", Parameter.STRING, "a <b> & \"c\", it's d:e"),
                new Parameter(Parameter.INDEX, "scale", Parameter.DOUBLE, 1e-20),
                new Parameter(Parameter.SEARCH, "eps", Parameter.FLOAT, 0.1)));
    Path file = folder.resolve("settings." + extension);
    SettingsFile.write(file, settings, null);
    FlannBasedMatcher matcher = FlannBasedMatcher.create();
    matcher.read(file.toString());
    matcher.write(file.toString());
    assertThat(SettingsFile.read(file, START)).isEqualTo(settings);
  }

  @ParameterizedTest
  @ValueSource(strings = {"yml", "xml", "json"})
  void theEmptyFileOfABruteForceMatcherChangesNothing(String extension) {
    Path file = folder.resolve("bf." + extension);
    BFMatcher.create().write(file.toString());
    assertThat(SettingsFile.read(file, START)).isSameAs(START);
    BFMatcher.create().save(file.toString());
    assertThat(SettingsFile.read(file, START)).isSameAs(START);
  }
}

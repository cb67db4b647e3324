package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.model.Model;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

class LandmarksTest {
  private static final MatchOptions BY_LANDMARK = MatchOptions.ratio(0.8f).ratioPerLandmark();

  /** The first is as near to both views of landmark 7; the second, to two rows that have none. */
  private final Descriptors frame = rows(11, 51);

  private static Descriptors rows(float... values) {
    return Descriptors.ofFloats(values, 1);
  }

  private static Matcher map() {
    Matcher map = Matcher.create("exact");
    map.remove(map.add(rows(1)));
    map.add(
        Features.of(rows(10, 50), Keypoints.of(new float[] {1, 2, 3, 4}))
            .named("a.png")
            .withLandmarks(new int[] {7, -1}));
    map.add(rows(90));
    map.add(Features.of(rows(52, 12)).withLandmarks(new int[] {-1, 7}));
    int last = map.add(rows(11));
    map.train();
    map.remove(last);
    return map;
  }

  private void assertIsTheMap(Matcher map) {
    assertThat(map.imageCount()).isEqualTo(5);
    assertThat(map.image(4)).isEmpty();
    assertThat(map.imageName(1)).contains("a.png");
    assertThat(map.image(2).orElseThrow().landmarks()).isEmpty();
    assertThat(map.image(3).orElseThrow().landmarks().orElseThrow()).containsExactly(-1, 7);
    assertThat(map.landmark(1, 0)).isEqualTo(7);
    assertThat(map.landmark(2, 0)).isNegative();
    assertThat(map.match(frame, MatchOptions.ratio(0.8f))).isEmpty();
    assertThat(map.match(frame, BY_LANDMARK)).containsExactly(new Match(0, 1, 0, 1));
  }

  @Test
  void idsSteerTheRatioTestAndSurviveACopyAndAModel() {
    assertIsTheMap(map());
    assertIsTheMap(map().copy());
    assertIsTheMap(Models.read(Models.bytes(map())));
  }

  @Test
  void theFixtureOfFormat2Opens() {
    Path file =
        Path.of(
            System.getProperty("tiepoint.root"), "src/core/src/test/resources/models/format-2.tpm");
    if (Boolean.getBoolean("fixtures.write") && !Files.exists(file)) {
      Model.saveModel(map(), file);
    }
    assertIsTheMap(Model.loadModel(file));
  }

  /**
   * A search that is steered by a plain ratio test takes a second view of a landmark for a rival.
   */
  @Test
  void storedIdsGiveTheMatchesOfAFunctionOnLargeImages() {
    Samples samples = new Samples(Descriptors.Type.FLOAT, 128, 1);
    Descriptors points = samples.clustered(1500);
    int[] ids = Ids.upTo(points.rows());
    Matcher map = Matcher.create();
    for (int view = 0; view < 4; view++) {
      map.add(Features.of(Samples.scaled(points, 1, 0.1f * view)).withLandmarks(ids));
    }
    Descriptors query = samples.near(points, 1500);
    MatchOptions ratio = MatchOptions.ratio(0.8f);
    assertThat(map.match(query, ratio.ratioPerLandmark()))
        .hasSize(1500)
        .isEqualTo(map.match(query, ratio.ratioPerLandmark((image, row) -> row)));
  }

  @Test
  void idsCanChangeLater() {
    Matcher map = map();
    Matcher before = map.copy();
    int[] ids = {8, 9};
    map.setLandmarks(3, ids);
    map.setLandmarks(1, new int[] {7, 8});
    ids[0] = 0;
    assertThat(map.match(frame, BY_LANDMARK)).containsExactly(new Match(1, 1, 1, 1));
    assertIsTheMap(before);
  }

  @Test
  void oneToOneAndPairsUseThemToo() {
    assertThat(map().match(rows(9, 12), BY_LANDMARK.oneToOne()))
        .containsExactly(new Match(1, 3, 1, 0));
    Features train =
        Features.of(rows(90, 10, 12)).withLandmarks(new int[] {1, 2, 2}).select(2, 1, 0);
    assertThat(Matcher.create().match(Features.of(rows(11)), train, BY_LANDMARK))
        .containsExactly(new Match(0, 0, 0, 1));
  }

  @Test
  void theLaterSourceOfIdsWins() {
    MatchOptions own = BY_LANDMARK.ratioPerLandmark((image, row) -> -1);
    assertThat(map().match(frame, own)).isEmpty();
    assertThat(map().match(frame, own.ratioPerLandmark())).hasSize(1);
  }

  @Test
  void missingOrMiscountedIdsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.of(frame).withLandmarks(new int[3]))
        .withMessageContaining("3 landmark ids for 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> map().setLandmarks(2, new int[2]))
        .withMessageContaining("2 landmark ids for the 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> map().setLandmarks(0, new int[1]))
        .withMessageContaining("removed");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Matcher.create().match(frame, frame, BY_LANDMARK))
        .withMessageContaining("withLandmarks");
  }
}

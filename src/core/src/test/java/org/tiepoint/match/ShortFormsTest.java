package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.tiepoint.testing.Samples.lists;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;

class ShortFormsTest {
  private final Descriptors query = Descriptors.ofFloats(new float[] {1, 15}, 1);
  private final Descriptors train = Descriptors.ofFloats(new float[] {0, 10, 20}, 1);
  private final Matcher matcher = Matcher.create("exact");

  @Test
  void searchesNeedNoFilterAndNoFeatures() {
    Match first = new Match(0, 0, 0, 1);
    matcher.add(train);
    for (Neighbors found : List.of(matcher.knn(query, 1), matcher.knn(query, train, 1))) {
      assertThat(lists(found)).containsExactly(List.of(first), List.of(new Match(1, 0, 1, 5)));
    }
    for (Neighbors found : List.of(matcher.radius(query, 2), matcher.radius(query, train, 2))) {
      assertThat(lists(found)).containsExactly(List.of(first), List.of());
    }
    assertThat(matcher.match(query, MatchOptions.ratio(0.8f))).containsExactly(first);
    assertThat(matcher.match(query, train, MatchOptions.ratio(0.8f))).containsExactly(first);
  }

  @Test
  void tuningNeedsNoArguments() {
    Matcher auto = Matcher.create("auto(precision=1)");
    auto.add(train);
    assertThat(List.of(auto.tune(), auto.tune(query)))
        .allMatch(tuning -> tuning.spec().name().equals("exact"));
  }

  @Test
  void anImageTellsItsNameAndRows() {
    matcher.add(Features.of(train).named("a.png"));
    matcher.add(query);
    assertThat(matcher.imageName(0)).contains("a.png");
    assertThat(matcher.imageName(1)).isEmpty();
    assertThat(matcher.imageRows(0)).isEqualTo(3);
    matcher.remove(0);
    assertThat(matcher.isRemoved(0)).isTrue();
    assertThat(matcher.imageRows(0)).isZero();
    assertThatIllegalArgumentException().isThrownBy(() -> matcher.imageRows(2));
  }

  @Test
  void selectedRowsKeepTheirKeypoints() {
    Keypoints points =
        Keypoints.of(new float[] {1, 2, 3, 4, 5, 6}, new float[] {7, 8, 9}, new int[] {1, 2, 3});
    Features all = Features.of(train, points).named("a.png");
    Features chosen = all.select(2, 0);
    Keypoints kept = chosen.keypoints().orElseThrow();
    assertThat(chosen.descriptors().toFloats()).containsExactly(20, 0);
    assertThat(new float[] {kept.x(0), kept.y(0), kept.angle(0), kept.x(1)})
        .containsExactly(5, 6, 9, 1);
    assertThat(kept.octave(0)).isEqualTo(3);
    assertThat(chosen.name()).contains("a.png");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> all.select(3))
        .withMessageContaining("no row 3");
  }
}

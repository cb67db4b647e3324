package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tiepoint.data.Descriptors;

class RankingTest {
  private static final int WIDTH = 32;

  private final Random random = new Random(1);

  private float[] photo(int rows) {
    return noisy(new float[rows * WIDTH], 1);
  }

  private float[] noisy(float[] values, double noise) {
    float[] copy = values.clone();
    for (int i = 0; i < copy.length; i++) {
      copy[i] += (float) (noise * random.nextGaussian());
    }
    return copy;
  }

  private static Descriptors rows(float[]... parts) {
    float[] all = {};
    for (float[] part : parts) {
      all = Arrays.copyOf(all, all.length + part.length);
      System.arraycopy(part, 0, all, all.length - part.length, part.length);
    }
    return Descriptors.ofFloats(all, WIDTH);
  }

  @ParameterizedTest
  @CsvSource({
    "1,0,5",
    "12,0,5",
    "13,0.1,5",
    "50,0.2,5",
    "200,0,5",
    "30,0,0",
    "30,0.1,0",
    "900,0.1,5"
  })
  void everyCopyOutranksEveryOtherImage(int copies, double noise, int unrelated) {
    Matcher matcher = Matcher.create();
    for (int i = 0; i < unrelated; i++) {
      matcher.add(rows(photo(100)));
    }
    float[] photo = photo(20);
    for (int i = 0; i < copies; i++) {
      matcher.add(rows(noisy(photo, noise)));
    }
    for (double viewpoint : new double[] {0, 0.4}) {
      Descriptors query = rows(noisy(photo, viewpoint));
      assertThat(matcher.rank(query, copies))
          .hasSize(copies)
          .allMatch(hit -> hit.image() >= unrelated && hit.votes() >= 18);
      assertThat(matcher.rank(query, 1).get(0).image()).isGreaterThanOrEqualTo(unrelated);
    }
  }

  @Property(tries = 15, seed = "1")
  void copiesInAnySegmentsLeaveAnotherViewItsVotes(@ForAll @IntRange(max = 70) int copies) {
    float[] photo = photo(40);
    Matcher matcher = Matcher.create();
    matcher.add(rows(photo(300)));
    int view = matcher.add(rows(noisy(photo, 0.5)));
    for (int i = 0; i < copies; i++) {
      matcher.add(rows(noisy(photo, 0.05)));
      matcher.train();
    }
    RankedImage afterCopies = matcher.rank(rows(photo), copies + 1).get(copies);
    assertThat(afterCopies.image()).isEqualTo(view);
    assertThat(afterCopies.votes()).isGreaterThanOrEqualTo(36);
    assertThat(afterCopies.matches()).allMatch(match -> match.query() == match.row());
  }

  @Test
  void theDefaultIndexFindsTheVotesThatAScanDoes() {
    Matcher indexed = Matcher.create();
    Matcher exact = Matcher.create("exact");
    float[] photo = photo(200);
    for (int i = 0; i < 20; i++) {
      Descriptors image = rows(i == 7 ? photo : photo(200));
      indexed.add(image);
      exact.add(image);
    }
    Descriptors query = rows(noisy(photo, 0.7));
    assertThat(indexed.explain()).doesNotStartWith("exact");
    List<Match> missed = new ArrayList<>(exact.rank(query, 1).get(0).matches());
    assertThat(missed).hasSizeGreaterThan(150);
    missed.removeAll(indexed.rank(query, 1).get(0).matches());
    assertThat(missed).hasSizeLessThan(10);
  }

  @Test
  void repeatedTextureCountsOnce() {
    float[] brick = photo(2);
    float[] shared = photo(10);
    float[][] wall = new float[31][];
    Arrays.setAll(wall, i -> i == 0 ? noisy(shared, 0.3) : noisy(brick, 0.2));
    Matcher matcher = Matcher.create();
    int unrelated = matcher.add(rows(brick, photo(98)));
    int keyframe = matcher.add(rows(shared, photo(90)));
    matcher.add(rows(photo(300)));
    assertThat(matcher.rank(rows(wall), 2))
        .extracting(RankedImage::image)
        .containsExactly(keyframe, unrelated);
  }

  @Test
  void theScoreIsOneForTheImageItselfAndFallsWithItsSize() {
    for (int size : new int[] {30, 300}) {
      float[] photo = photo(size);
      Matcher matcher = Matcher.create();
      matcher.add(rows(photo, photo(3 * size)));
      matcher.add(rows(photo));
      matcher.add(rows(photo(2000)));
      List<RankedImage> ranked = matcher.rank(rows(photo), 3);
      assertThat(ranked.subList(0, 2)).extracting(RankedImage::score).containsExactly(1f, 0.5f);
      assertThat(matcher.rank(rows(photo(size)), 3)).allMatch(hit -> hit.score() < 0.01);
    }
  }

  @Test
  void aHigherRatioLetsFaintMatchesVote() {
    float[] photo = photo(200);
    Matcher matcher = Matcher.create();
    matcher.add(rows(photo));
    Descriptors faint = rows(noisy(photo, 1.6));
    assertThat(matcher.rank(faint, 1, 0.95f, null).get(0).votes())
        .isGreaterThan(4 * matcher.rank(faint, 1).stream().mapToInt(RankedImage::votes).sum());
    assertThatIllegalArgumentException().isThrownBy(() -> matcher.rank(faint, 1, 0, null));
    assertThatIllegalArgumentException().isThrownBy(() -> matcher.rank(faint, 0));
  }

  @Test
  void globalDescriptorsAreListedByDistance() {
    Matcher matcher = Matcher.create();
    for (int i = 0; i < 40; i++) {
      matcher.add(rows(photo(1)));
    }
    matcher.remove(3);
    Descriptors query = rows(photo(1));
    Neighbors nearest = matcher.knn(query, 25, null);
    List<RankedImage> ranked = matcher.rank(query, 25);
    assertThat(ranked).hasSize(25);
    for (int rank = 0; rank < 25; rank++) {
      assertThat(ranked.get(rank).image()).isEqualTo(nearest.image(0, rank));
    }
  }

  @ParameterizedTest
  @CsvSource({"1", "20"})
  void negativeDistancesAreRefused(int rowsAnImage) {
    Matcher matcher = Matcher.create("exact(metric=inner-product)");
    Descriptors image = rows(photo(rowsAnImage));
    matcher.add(image);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> matcher.rank(image, 1))
        .withMessageContainingAll("distances of 0 or more", "metric=cosine");
  }

  @Test
  void nothingRanksForNothing() {
    Matcher matcher = Matcher.create();
    assertThat(matcher.rank(rows(photo(5)), 3)).isEmpty();
    matcher.add(rows(photo(5)));
    assertThat(matcher.rank(rows(), 3)).isEmpty();
  }

  @Test
  void likelyPairsOfAParkedCameraStayAmongItsFrames() {
    List<Features> frames = new ArrayList<>();
    float[] street = photo(30);
    for (int i = 0; i < 30; i++) {
      frames.add(Features.of(rows(i < 26 ? noisy(street, i % 2 * 0.1) : photo(200))));
    }
    List<ImagePair> pairs = ImagePairs.likely(30, frames::get, 3, Matcher.create());
    for (int i = 0; i < 26; i++) {
      int frame = i;
      assertThat(pairs)
          .filteredOn(pair -> pair.train() < 26 && (pair.query() == frame || pair.train() == frame))
          .hasSizeGreaterThanOrEqualTo(3);
    }
  }

  @Test
  void likelyPairsCloseALoopThatNeighboursWouldHide() {
    float[][] places = new float[8][];
    Arrays.setAll(places, i -> photo(i == 0 ? 10 : 40));
    List<Features> frames = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      frames.add(Features.of(rows(noisy(places[i], 0.2), noisy(places[(i + 1) % 8], 0.2))));
    }
    Iterable<ImagePair> sequence = ImagePairs.sequential(8, 1);
    assertThat(ImagePairs.withLikely(sequence, 8, frames::get, 1, 0.8f, Matcher.create()))
        .containsAll(sequence)
        .contains(new ImagePair(0, 7))
        .doesNotHaveDuplicates();
  }

  @Test
  void doublingOffsetsAreColmaps() {
    assertThat(ImagePairs.doubling(20, 4))
        .filteredOn(pair -> pair.query() == 3)
        .extracting(ImagePair::train)
        .containsExactly(4, 5, 7, 11);
    assertThat(ImagePairs.doubling(3, Integer.MAX_VALUE))
        .containsExactlyElementsOf(ImagePairs.exhaustive(3));
  }

  @Test
  void aRigPairsWholeFrames() {
    List<List<Integer>> frames = List.of(List.of(0, 3), List.of(1), List.of(2, 4));
    assertThat(ImagePairs.rig(frames, ImagePairs.sequential(3, 1)))
        .extracting(pair -> pair.query() + "-" + pair.train())
        .containsExactly("0-1", "0-3", "1-2", "1-3", "1-4", "2-4");
  }
}

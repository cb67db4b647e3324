package org.tiepoint.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.tiepoint.testing.Samples.lists;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.testing.BruteForce;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/** Random lives of a matcher, beside a plain list of images that brute force searches. */
class MatcherSequencesTest {
  enum Action {
    ADD,
    REMOVE,
    TRAIN,
    CLEAR,
    COPY,
    RELOAD,
    KNN,
    RADIUS
  }

  record Step(Action action, int seed) {}

  record Setup(String spec, Descriptors.Type type, Metric metric, boolean exhaustive) {}

  @Provide
  Arbitrary<List<Step>> steps() {
    Arbitrary<Action> actions =
        Arbitraries.frequency(
            Tuple.of(10, Action.ADD),
            Tuple.of(5, Action.REMOVE),
            Tuple.of(3, Action.TRAIN),
            Tuple.of(1, Action.CLEAR),
            Tuple.of(2, Action.COPY),
            Tuple.of(2, Action.RELOAD),
            Tuple.of(5, Action.KNN),
            Tuple.of(2, Action.RADIUS));
    return Combinators.combine(actions, Arbitraries.integers().between(0, 9999))
        .as(Step::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(40)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Provide
  Arbitrary<Setup> setups() {
    return Combinators.combine(
            Arbitraries.of(Samples.SPECS),
            Arbitraries.of(Descriptors.Type.class),
            Arbitraries.of(Metric.class),
            Arbitraries.of(true, false))
        .as(Setup::new)
        .filter(setup -> Samples.suits(setup.spec, setup.type))
        .filter(
            setup ->
                setup.metric.name().startsWith("HAMMING") == (setup.type == Descriptors.Type.BITS));
  }

  /** By spec, the recall of each approximate search. One search may miss, but few may. */
  private final Map<String, DoubleSummaryStatistics> recalls = new TreeMap<>();

  @AfterProperty
  void approximateSearchesFoundMost() {
    assertThat(recalls)
        .hasSize(2 * Samples.SPECS.size())
        .allSatisfy(
            (search, recall) ->
                assertThat(recall.getAverage()).as(search).isGreaterThanOrEqualTo(0.95));
  }

  @Property(seed = "1", tries = 600)
  void answersAsBruteForceDoes(
      @ForAll("setups") Setup setup,
      @ForAll @IntRange(min = 1, max = 35) int width,
      @ForAll("steps") List<Step> steps) {
    Life life = new Life(setup, width);
    steps.forEach(life::take);
    life.take(new Step(Action.KNN, 0));
    life.take(new Step(Action.RADIUS, 0));
    life.leftBehind.forEach(Runnable::run);
  }

  private final class Life {
    private final Setup setup;
    private final int width;
    private final Samples samples;
    private final List<Descriptors> images = new ArrayList<>();
    private final BitSet removed = new BitSet();

    /** Checks on matchers that were copied, which later steps must not have touched. */
    private final List<Runnable> leftBehind = new ArrayList<>();

    private Matcher matcher;

    Life(Setup setup, int width) {
      this.setup = setup;
      this.width = width;
      this.samples = new Samples(setup.type, width, width);
      IndexSpec spec = IndexSpec.parse(setup.spec).with(setup.metric);
      this.matcher = Matcher.create(setup.exhaustive ? Samples.exhaustive(spec).get(0) : spec);
    }

    void take(Step step) {
      Random random = new Random(step.seed * 7919L);
      switch (step.action) {
        case ADD -> add(image(random));
        case REMOVE -> remove(step.seed % (images.size() + 1));
        case TRAIN -> matcher.train();
        case CLEAR -> {
          matcher.clear();
          images.clear();
          removed.clear();
        }
        case COPY -> {
          Matcher original = matcher;
          List<Descriptors> held = List.copyOf(images);
          leftBehind.add(() -> checkKnn(original, held, random));
          matcher = original.copy();
        }
        case RELOAD -> reload();
        case KNN -> checkKnn(matcher, images, random);
        case RADIUS -> checkRadius();
      }
      assertThat(matcher.imageCount()).isEqualTo(images.size());
    }

    private Descriptors image(Random random) {
      int kind = random.nextInt(10);
      if (kind == 0) {
        // A blank frame has no type or width to speak of.
        return Descriptors.ofBits(new byte[0], 77);
      } else if (kind == 1 && !images.isEmpty()) {
        return images.get(random.nextInt(images.size()));
      }
      return rows(1 + random.nextInt(1 << random.nextInt(8)), kind);
    }

    private Descriptors rows(int count, int kind) {
      float[] values = samples.clustered(count).toFloats();
      for (int i = 0; i < values.length && setup.type == Descriptors.Type.FLOAT; i++) {
        values[i] = kind > 6 ? (float) ((int) values[i] & 0xFF) : Math.abs(values[i]);
      }
      if (kind == 2 || kind == 3) {
        values[values.length / 2] = kind == 2 ? Float.NaN : Float.POSITIVE_INFINITY;
      }
      return samples.of(values);
    }

    private void add(Descriptors image) {
      assertThat(matcher.add(image)).isEqualTo(images.size());
      images.add(image);
    }

    private void remove(int image) {
      if (image == images.size() || removed.get(image)) {
        assertThatIllegalArgumentException().isThrownBy(() -> matcher.remove(image));
        return;
      }
      matcher.remove(image);
      images.set(image, Descriptors.ofFloats(new float[0], width));
      removed.set(image);
    }

    private void reload() {
      Descriptors query = rows(5, 4);
      Matcher loaded = Models.read(Models.bytes(matcher));
      assertThat(lists(loaded.knn(query, 2, null))).isEqualTo(lists(matcher.knn(query, 2, null)));
      for (int image = 0; image < images.size(); image++) {
        assertThat(loaded.image(image).isEmpty()).isEqualTo(removed.get(image));
        if (!removed.get(image)) {
          assertThat(loaded.image(image).orElseThrow().descriptors().toFloats())
              .isEqualTo(images.get(image).toFloats());
        }
      }
      matcher = loaded;
    }

    private void checkKnn(Matcher searched, List<Descriptors> held, Random random) {
      Descriptors query = rows(1 + random.nextInt(16), random.nextInt(10));
      int k = 1 + random.nextInt(5);
      PairFilter filter =
          random.nextBoolean() ? null : (q, image, row) -> (q + image + row) % 3 > 0;
      BruteForce truth =
          filter == null
              ? new BruteForce(query, held, setup.metric)
              : new BruteForce(query, held, setup.metric, filter);
      if (setup.exhaustive) {
        truth.assertExactNearest(searched.knn(query, k, filter), k);
      } else {
        count("knn", truth.checkNearest(searched.knn(query, k, filter), k));
      }
    }

    private void count(String search, double recall) {
      recalls
          .computeIfAbsent(setup.spec + " " + search, key -> new DoubleSummaryStatistics())
          .accept(recall);
    }

    private void checkRadius() {
      Descriptors query = rows(5, 4);
      BruteForce truth = new BruteForce(query, images, setup.metric);
      List<Match> ranking = truth.ranking(0);
      if (!ranking.isEmpty()) {
        float radius = Math.max(0, ranking.get(ranking.size() / 4).distance()) * 1.01f + 0.01f;
        double found = truth.checkWithin(matcher.radius(query, radius, null), radius);
        if (setup.exhaustive) {
          assertThat(found).isEqualTo(1);
        } else {
          count("radius", found);
        }
      }
    }
  }
}

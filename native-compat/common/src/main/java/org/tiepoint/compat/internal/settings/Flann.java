package org.tiepoint.compat.internal.settings;

import static org.tiepoint.compat.internal.settings.Parameter.FLOAT;
import static org.tiepoint.compat.internal.settings.Parameter.INDEX;
import static org.tiepoint.compat.internal.settings.Parameter.INT;
import static org.tiepoint.compat.internal.settings.Parameter.SEARCH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;

/** Translates between a spec and the standard parameters of OpenCV's FLANN matcher. */
final class Flann {
  private static final String ALGORITHM = "algorithm";
  private static final String CHECKS = "checks";
  private static final String KEY_SIZE = "key_size";
  private static final String PROBE_LEVEL = "multi_probe_level";
  private static final String ITERATIONS = "iterations";

  private static final int SAVED_INDEX = 254;
  private static final int DEFAULT_CHECKS = 32;
  private static final int UNLIMITED = -1;
  private static final int TUNED_CHECKS = -2;
  private static final int MAX_PROBES = 65_536;

  /** Stands for FLANN's negative count, which iterates until nothing moves. */
  private static final int MANY_ITERATIONS = 100;

  /** OpenCV keeps 2^key_size bits a table and lists every probe, so it gets no more than these. */
  private static final int MAX_WRITTEN_KEY_SIZE = 24;

  private static final int MAX_WRITTEN_LEVEL = 3;

  /** An index parameter, its name in a spec, and OpenCV's default. */
  private record Key(String name, String ours, int type, double fallback) {}

  /** OpenCV's trees have small leaves. With our larger ones, its few checks would find less. */
  private enum Algorithm {
    LINEAR(0, "exact"),
    KD_FOREST(1, "kd-forest(leaf=1)", new Key("trees", "trees", INT, 4)),
    KMEANS(
        2,
        "kmeans-tree(leaf=4)",
        new Key("branching", "branching", INT, 32),
        new Key(ITERATIONS, ITERATIONS, INT, 11)),
    COMPOSITE(3, "kd-forest(leaf=1)", new Key("trees", "trees", INT, 4)),
    SINGLE_KD_TREE(4, "kd-forest(trees=1,checks=-1)", new Key("leaf_max_size", "leaf", INT, 10)),
    HIERARCHICAL(
        5,
        "hc-forest",
        new Key("branching", "branching", INT, 32),
        new Key("trees", "trees", INT, 4),
        new Key("leaf_size", "leaf", INT, 100)),
    LSH(
        6,
        "lsh",
        new Key("table_number", "tables", INT, 12),
        new Key(KEY_SIZE, "bits", INT, 20),
        new Key(PROBE_LEVEL, "probes", INT, 2)),
    AUTOTUNED(
        255,
        "auto",
        new Key("target_precision", "precision", FLOAT, 0.8),
        new Key("build_weight", "build_weight", FLOAT, 0.01),
        new Key("memory_weight", "memory_weight", FLOAT, 0),
        new Key("sample_fraction", "sample_fraction", FLOAT, 0.1));

    final int code;
    final String spec;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<Key> keys;

    Algorithm(int code, String spec, Key... keys) {
      this.code = code;
      this.spec = spec;
      this.keys = List.of(keys);
    }

    static Algorithm withCode(double code) {
      for (Algorithm algorithm : values()) {
        if (algorithm.code == code) {
          return algorithm;
        }
      }
      throw new IllegalArgumentException(
          code == SAVED_INDEX
              ? "algorithm 254 names a saved FLANN index, which Tiepoint cannot load; choose"
                  + " another algorithm, and keep a built index with saveModel"
              : "algorithm must be 0 to 6 or 255, but is " + text(code));
    }

    /** The same index where OpenCV has it for such descriptors, or else its usual one. */
    static Algorithm nearest(IndexSpec spec) {
      if (spec.metric().map(Flann::countsBits).orElse(spec.name().equals(LSH.spec))) {
        return LSH;
      }
      return Arrays.stream(values())
          .filter(algorithm -> algorithm != LSH && algorithm.is(spec))
          .findFirst()
          .orElse(KD_FOREST);
    }

    boolean is(IndexSpec other) {
      return IndexSpec.parse(spec).name().equals(other.name());
    }

    boolean takesChecks() {
      return this == KD_FOREST || this == KMEANS || this == COMPOSITE || this == HIERARCHICAL;
    }
  }

  private Flann() {}

  /** Whether this parameter is translated, and so not kept as it stands. */
  static boolean knows(Parameter parameter) {
    String name = parameter.name();
    if (parameter.sequence().equals(SEARCH)) {
      return name.equals(CHECKS);
    }
    return name.equals(ALGORITHM)
        || Arrays.stream(Algorithm.values())
            .flatMap(algorithm -> algorithm.keys.stream())
            .anyMatch(key -> key.name().equals(name));
  }

  /** The parameters under which OpenCV searches most like this spec. */
  static List<Parameter> parameters(IndexSpec spec) {
    Algorithm algorithm = Algorithm.nearest(spec);
    List<Parameter> parameters = new ArrayList<>();
    parameters.add(new Parameter(INDEX, ALGORITHM, Parameter.ALGORITHM, algorithm.code));
    for (Key key : algorithm.keys) {
      double value = algorithm.is(spec) ? value(spec, key) : key.fallback();
      parameters.add(
          key.type() == INT
              ? new Parameter(INDEX, key.name(), INT, (int) value)
              : new Parameter(INDEX, key.name(), FLOAT, Parameter.asFloat(value)));
    }
    int checks = algorithm == Algorithm.AUTOTUNED ? TUNED_CHECKS : DEFAULT_CHECKS;
    if (algorithm.is(spec) && algorithm.takesChecks()) {
      checks = (int) spec.get(CHECKS);
    }
    parameters.add(new Parameter(SEARCH, CHECKS, INT, checks));
    return parameters;
  }

  /**
   * The spec that a file's standard parameters ask for.
   *
   * @param base supplies whatever they leave open
   * @param writtenFromBase whether the file began as a copy of base, so that only edits count
   */
  static IndexSpec spec(List<Parameter> standard, IndexSpec base, boolean writtenFromBase) {
    Map<String, Double> before = numbers(parameters(base));
    Map<String, Double> given = numbers(standard);
    Map<String, Double> merged = new HashMap<>(before);
    merged.putAll(given);
    Algorithm algorithm = Algorithm.withCode(merged.getOrDefault(ALGORITHM, 1.0));
    if (writtenFromBase || !given.containsKey(ALGORITHM)) {
      if (merged.entrySet().containsAll(before.entrySet())) {
        return base;
      }
      given.entrySet().removeAll(before.entrySet());
    }
    if (algorithm.is(base) && algorithm == Algorithm.nearest(base)) {
      return apply(algorithm, given, base);
    }
    algorithm.keys.forEach(key -> merged.putIfAbsent(key.name(), key.fallback()));
    // LSH is how an OpenCV user says that the descriptors are bits.
    boolean dropMetric =
        algorithm == Algorithm.LSH && !base.metric().map(Flann::countsBits).orElse(true);
    IndexSpec fresh =
        dropMetric
            ? IndexSpec.parse(algorithm.spec).with("seed", Long.toString(base.seed()))
            : Internals.specLike(base, algorithm.spec);
    return apply(algorithm, merged, fresh);
  }

  private static IndexSpec apply(Algorithm algorithm, Map<String, Double> values, IndexSpec start) {
    IndexSpec spec = start;
    for (Key key : algorithm.keys) {
      Double value = values.get(key.name());
      if (value != null) {
        try {
          spec = spec.with(key.ours(), ourValue(spec, key, value));
        } catch (IllegalArgumentException e) {
          String prefix = key.name().equals(key.ours()) ? "" : key.name() + ": ";
          throw new IllegalArgumentException(prefix + e.getMessage(), e);
        }
      }
    }
    Double checks = values.get(CHECKS);
    return checks == null ? spec : withChecks(algorithm, spec, checks);
  }

  private static IndexSpec withChecks(Algorithm algorithm, IndexSpec spec, double checks) {
    if (algorithm.takesChecks()) {
      return checks == TUNED_CHECKS ? spec : spec.with(CHECKS, checks);
    }
    boolean approximate = algorithm == Algorithm.LSH || algorithm == Algorithm.AUTOTUNED;
    return approximate && checks == UNLIMITED ? Internals.specLike(spec, "exact") : spec;
  }

  private static double ourValue(IndexSpec spec, Key key, double value) {
    return switch (key.name()) {
      case ITERATIONS -> value < 0 ? MANY_ITERATIONS : value;
      case PROBE_LEVEL -> {
        if (value < 0 || value != Math.rint(value)) {
          throw new IllegalArgumentException(
              "it must be a whole number from 0 up, but is " + text(value));
        }
        yield probes(keySize(spec), (int) value);
      }
      default -> value;
    };
  }

  private static double value(IndexSpec spec, Key key) {
    return switch (key.name()) {
      case KEY_SIZE -> Math.min(keySize(spec), MAX_WRITTEN_KEY_SIZE);
      // With no iteration, OpenCV's tree misses even rows that it holds.
      case ITERATIONS -> Math.max(1, spec.get(ITERATIONS));
      case PROBE_LEVEL -> level(keySize(spec), (int) spec.get(key.ours()));
      default -> spec.get(key.ours());
    };
  }

  private static int keySize(IndexSpec lsh) {
    return lsh.has("bits") ? (int) lsh.get("bits") : 20;
  }

  /** A level visits every bucket whose key differs in at most that many bits. */
  private static int probes(int bits, int level) {
    long total = 1;
    long atDistance = 1;
    for (int flips = 1; flips <= Math.min(level, bits); flips++) {
      atDistance = atDistance * (bits - flips + 1) / flips;
      total += atDistance;
    }
    return (int) Math.min(total, MAX_PROBES);
  }

  private static int level(int bits, int probes) {
    int level = 0;
    while (level < MAX_WRITTEN_LEVEL && (probes == UNLIMITED || probes(bits, level) < probes)) {
      level++;
    }
    return level;
  }

  private static String text(double number) {
    return number == (long) number ? Long.toString((long) number) : Double.toString(number);
  }

  private static boolean countsBits(Metric metric) {
    return metric == Metric.HAMMING || metric == Metric.HAMMING2;
  }

  private static Map<String, Double> numbers(List<Parameter> parameters) {
    Map<String, Double> numbers = new HashMap<>();
    parameters.forEach(parameter -> numbers.put(parameter.name(), parameter.number()));
    return numbers;
  }
}

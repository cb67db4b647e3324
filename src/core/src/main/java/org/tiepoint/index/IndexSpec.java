package org.tiepoint.index;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;

/**
 * An index and its settings, validated and immutable. It parses from and prints to one line: {@code
 * name} or {@code name(key=value,...)}, such as {@code kd-forest(trees=4,checks=128)}. Every index
 * takes {@code metric} and {@code seed}; docs/indexes.md lists the rest.
 *
 * <p>Each index also has a factory, whose result has a method for each of its settings: {@code
 * IndexSpec.kdForest().trees(4).checks(128)}. Specs that print alike are equal, however they were
 * made.
 */
public class IndexSpec {
  private static final int MAX_LENGTH = 1000;

  private final String name;
  private final Map<String, Double> values;
  private final @Nullable Metric metric;
  private final long seed;

  private IndexSpec(String name, Map<String, Double> values, @Nullable Metric metric, long seed) {
    this.name = name;
    this.values = values;
    this.metric = metric;
    this.seed = seed;
  }

  IndexSpec(IndexSpec other) {
    this(other.name, other.values, other.metric, other.seed);
  }

  private static IndexSpec named(String name) {
    return new IndexSpec(name, Map.of(), null, 0);
  }

  /** The spec {@code default}: a planner picks the index from the data. */
  public static IndexSpec planned() {
    return named(SpecTable.PLANNED);
  }

  /** Compares every query with every row. */
  public static IndexSpec exact() {
    return named(SpecTable.EXACT);
  }

  /**
   * Rows clustered into cells, of which a query sees the nearest. What the default uses for most
   * data.
   */
  public static IvfSpec ivf() {
    return new IvfSpec(named(SpecTable.IVF));
  }

  /** Cells of product-quantised codes. Not for the Hamming metrics. */
  public static IvfPqSpec ivfPq() {
    return new IvfPqSpec(named(SpecTable.IVF_PQ));
  }

  /** Randomised k-d trees. */
  public static KdForestSpec kdForest() {
    return new KdForestSpec(named(SpecTable.KD_FOREST));
  }

  /** Product split trees. */
  public static PsForestSpec psForest() {
    return new PsForestSpec(named(SpecTable.PS_FOREST));
  }

  /** One tree of k-means clusters. */
  public static KmeansTreeSpec kmeansTree() {
    return new KmeansTreeSpec(named(SpecTable.KMEANS_TREE));
  }

  /** Trees of clusters whose centres are rows. */
  public static HcForestSpec hcForest() {
    return new HcForestSpec(named(SpecTable.HC_FOREST));
  }

  /** A layered graph of near rows. */
  public static HnswSpec hnsw() {
    return new HnswSpec(named(SpecTable.HNSW));
  }

  /** As {@link #ivfSigns}, with an effort that moves its sieves as much as its cells. */
  public static SignsSpec signs() {
    return new SignsSpec(named(SpecTable.SIGNS));
  }

  /** An inverted file whose cells are sifted by signs. What the default uses for large sets. */
  public static IvfSignsSpec ivfSigns() {
    return new IvfSignsSpec(named(SpecTable.IVF_SIGNS));
  }

  /** Multi-probe hashing. */
  public static LshSpec lsh() {
    return new LshSpec(named(SpecTable.LSH));
  }

  /** Times the indexes on the data, and takes the best that meets a target. */
  public static AutoSpec auto() {
    return new AutoSpec(named(SpecTable.TUNED));
  }

  /** Parses a spec, or throws {@link IllegalArgumentException} naming what is wrong with it. */
  public static IndexSpec parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "an index spec is limited to " + MAX_LENGTH + " characters, but has " + text.length());
    }
    try {
      return parseStripped(strip(text).toLowerCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("bad index spec '" + text + "': " + e.getMessage(), e);
    }
  }

  private static IndexSpec parseStripped(String text) {
    int open = text.indexOf('(');
    if (open >= 0 && !text.endsWith(")")) {
      throw new IllegalArgumentException("it must end in a closing parenthesis");
    }
    String name = open < 0 ? text : strip(text.substring(0, open));
    SpecTable.params(name); // Refuses an unknown name.
    IndexSpec spec = named(name);
    String settings = open < 0 ? "" : text.substring(open + 1, text.length() - 1);
    if (strip(settings).isEmpty()) {
      return spec;
    }
    Set<String> seen = new HashSet<>();
    for (String setting : settings.split(",", -1)) {
      String[] sides = setting.split("=", -1);
      if (sides.length != 2) {
        throw new IllegalArgumentException("expected key=value, but found '" + setting + "'");
      }
      if (!seen.add(strip(sides[0]))) {
        throw new IllegalArgumentException(strip(sides[0]) + " is given twice");
      }
      spec = spec.with(strip(sides[0]), strip(sides[1]));
    }
    return spec;
  }

  /** As {@code String.strip}, which Android 8 lacks. */
  private static String strip(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && Character.isWhitespace(text.charAt(from))) {
      from++;
    }
    while (from < to && Character.isWhitespace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  /** The index's name, such as {@code kd-forest}. */
  public String name() {
    return name;
  }

  /** The metric, if one is set. */
  public Optional<Metric> metric() {
    return Optional.ofNullable(metric);
  }

  /** The metric that is set, or else Hamming for bits and L2 for the rest. */
  public Metric metricFor(Descriptors.Type type) {
    return metric != null ? metric : type == Descriptors.Type.BITS ? Metric.HAMMING : Metric.L2;
  }

  /** The source of every random choice. */
  public long seed() {
    return seed;
  }

  /** Whether this setting was given, rather than left at its default. */
  public boolean has(String key) {
    return values.containsKey(param(key).key());
  }

  /** A setting or its default. A named choice gives its position in the list of choices. */
  public double get(String key) {
    Double value = values.get(key);
    return value != null ? value : param(key).fallback();
  }

  /** A copy with another metric. */
  public IndexSpec with(Metric newMetric) {
    return new IndexSpec(name, values, requireNonNull(newMetric, "metric"), seed);
  }

  /** A copy with another seed. */
  public IndexSpec withSeed(long newSeed) {
    return new IndexSpec(name, values, metric, newSeed);
  }

  /** A copy with one numeric setting changed. */
  public IndexSpec with(String key, double value) {
    if (key.equals("seed")) {
      return with(key, Param.format(value));
    }
    Map<String, Double> changed = new HashMap<>(values);
    changed.put(key, param(key).checked(value));
    return new IndexSpec(name, changed, metric, seed);
  }

  /** A copy with one setting changed, written as in a spec. */
  public IndexSpec with(String key, String value) {
    if (key.equals("metric")) {
      for (Metric candidate : Metric.values()) {
        if (candidate.toString().equalsIgnoreCase(value.replace('_', '-'))) {
          return with(candidate);
        }
      }
      throw new IllegalArgumentException(
          "metric must be one of " + List.of(Metric.values()) + ", but is '" + value + "'");
    } else if (key.equals("seed")) {
      try {
        return withSeed(Long.parseLong(value));
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException(
            "seed must be a whole number, but is '" + value + "'", e);
      }
    }
    return with(key, param(key).parse(value));
  }

  private Param param(String key) {
    for (Param param : SpecTable.params(name)) {
      if (param.key().equals(key)) {
        return param;
      }
    }
    StringJoiner known = new StringJoiner(", ");
    SpecTable.params(name).forEach(param -> known.add(param.key()));
    throw new IllegalArgumentException(
        name + " has no setting '" + key + "'; it takes " + known.add("metric").add("seed"));
  }

  @Override
  public String toString() {
    StringJoiner settings = new StringJoiner(",", "(", ")").setEmptyValue("");
    for (Param param : SpecTable.params(name)) {
      if (has(param.key())) {
        settings.add(param.key() + "=" + param.print(get(param.key())));
      }
    }
    if (metric != null) {
      settings.add("metric=" + metric);
    }
    if (seed != 0) {
      settings.add("seed=" + seed);
    }
    return name + settings;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IndexSpec spec && toString().equals(spec.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }
}

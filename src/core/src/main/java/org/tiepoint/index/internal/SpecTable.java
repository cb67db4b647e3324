package org.tiepoint.index.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every name that a spec may have, and the settings that go with it. It knows no index, so a spec
 * is parsed and checked without one. docs/indexes.md and docs/tuning.md explain the settings.
 */
public final class SpecTable {

  public static final String PLANNED = "default", TUNED = "auto", EXACT = "exact";
  public static final String IVF = "ivf",
      IVF_PQ = "ivf-pq",
      IVF_SIGNS = "ivf-signs",
      SIGNS = "signs";
  public static final String KD_FOREST = "kd-forest", PS_FOREST = "ps-forest";
  public static final String KMEANS_TREE = "kmeans-tree", HC_FOREST = "hc-forest";
  public static final String HNSW = "hnsw", LSH = "lsh";

  /** In the order in which the tuner tries them. */
  public static final List<String> INDEXES =
      List.of(
          EXACT,
          IVF_SIGNS,
          IVF,
          SIGNS,
          KD_FOREST,
          KMEANS_TREE,
          HC_FOREST,
          IVF_PQ,
          HNSW,
          PS_FOREST,
          LSH);

  // auto
  public static final Param PRECISION = Param.real("precision", 0.9, 0.01, 1);
  public static final Param RECALL = Param.real("recall", 0, 0.01, 1);
  public static final Param RATIO = Param.real("ratio", 0.8, 0.01, 1);
  public static final Param BUILD_WEIGHT = Param.real("build_weight", 0.01, 0, 1e9);
  public static final Param MEMORY_WEIGHT = Param.real("memory_weight", 0, 0, 1e9);
  public static final Param SAMPLE_FRACTION = Param.real("sample_fraction", 0.1, 1e-6, 1);
  public static final Param SECONDS = Param.real("seconds", 0, 0.001, 1e6);

  // Inverted files
  public static final Param CELLS = Param.whole("cells", 0, 1, 65_536);
  public static final Param CELL_SCALE =
      Param.whole("cell_scale", 100, 10, 1000).tunedOver(100, 200);
  public static final Param COMPONENTS = Param.whole("components", 0, 0, 512).tunedOver(48, 64, 32);
  public static final Param ITERATIONS = Param.whole("iterations", 2, 0, 100);
  public static final Param PROBES = Param.whole("probes", 1, 1, 65_536);
  public static final Param REACH = Param.real("reach", 0, 0, 10_000);
  public static final Param SHORTLIST = Param.real("shortlist", 0, 0.01, 1000);
  public static final Param PAIRS = Param.whole("pairs", 1, 1, 8);
  public static final Param MARGIN = Param.real("margin", 1, 0.01, 1000);

  // Trees of splits
  public static final Param SPLIT_TREES = Param.whole("trees", 4, 1, 64).tunedOver(4, 1, 8);
  public static final Param SPLIT_LEAF = Param.whole("leaf", 12, 1, 4096).tunedOver(16);
  public static final Param SPLIT_CHECKS = Param.effort("checks", 128, Integer.MAX_VALUE);
  public static final Param ROTATE = Param.choice("rotate", "false", "true").tunedOver(0, 1);
  public static final Param DEPTH = Param.whole("depth", 7, 1, 9);

  // Trees of clusters
  public static final Param CLUSTER_TREES = Param.whole("trees", 4, 1, 64).tunedOver(4, 2, 8);
  public static final Param CLUSTER_LEAF = Param.whole("leaf", 64, 1, 65_536).tunedOver(64);
  public static final Param CLUSTER_CHECKS = Param.effort("checks", 256, Integer.MAX_VALUE);
  public static final Param CLUSTER_ITERATIONS =
      Param.whole("iterations", 5, 0, 1000).tunedOver(5, 1);
  public static final Param BRANCHING = Param.whole("branching", 32, 2, 4096).tunedOver(32, 16);
  public static final Param SEEDING = Param.choice("seeding", "random", "gonzales", "kmeans++");

  // The graph
  public static final Param LINKS = Param.whole("m", 16, 2, 128).tunedOver(12);
  public static final Param EF_CONSTRUCTION =
      Param.whole("ef_construction", 128, 4, 4096).tunedOver(64);
  public static final Param EF = Param.effort("ef", 64, Integer.MAX_VALUE);

  // Hash tables
  public static final Param TABLES = Param.whole("tables", 12, 1, 256).tunedOver(12, 24);
  public static final Param KEY_BITS = Param.whole("bits", 0, 1, 32);
  public static final Param BUCKET_PROBES = Param.effort("probes", 16, 65_536);

  private SpecTable() {}

  /** The settings of a name, in the order in which a spec prints them. Refuses an unknown name. */
  public static List<Param> params(String name) {
    return switch (name) {
      case PLANNED, EXACT -> List.of();
      case TUNED ->
          List.of(PRECISION, RECALL, RATIO, BUILD_WEIGHT, MEMORY_WEIGHT, SAMPLE_FRACTION, SECONDS);
      case IVF -> List.of(CELLS, CELL_SCALE, COMPONENTS, ITERATIONS, PROBES, REACH, SHORTLIST);
      case IVF_PQ ->
          List.of(CELLS, CELL_SCALE, COMPONENTS, ITERATIONS, PROBES, REACH, SHORTLIST, PAIRS);
      case IVF_SIGNS -> List.of(REACH, CELLS);
      case SIGNS -> List.of(MARGIN);
      case KD_FOREST -> List.of(SPLIT_TREES, SPLIT_CHECKS, SPLIT_LEAF, ROTATE);
      case PS_FOREST -> List.of(SPLIT_TREES, SPLIT_CHECKS, SPLIT_LEAF, DEPTH);
      case KMEANS_TREE ->
          List.of(BRANCHING, CLUSTER_ITERATIONS, CLUSTER_CHECKS, CLUSTER_LEAF, SEEDING);
      case HC_FOREST -> List.of(CLUSTER_TREES, CLUSTER_CHECKS, BRANCHING, CLUSTER_LEAF, SEEDING);
      case HNSW -> List.of(LINKS, EF_CONSTRUCTION, EF);
      case LSH -> List.of(TABLES, KEY_BITS, BUCKET_PROBES);
      default -> throw unknown(name);
    };
  }

  /** The setting that trades time for recall with no rebuild, or null if there is none. */
  public static @Nullable Param effort(String name) {
    return switch (name) {
      case IVF, IVF_PQ, IVF_SIGNS -> REACH;
      case SIGNS -> MARGIN;
      case KD_FOREST, PS_FOREST -> SPLIT_CHECKS;
      case KMEANS_TREE, HC_FOREST -> CLUSTER_CHECKS;
      case HNSW -> EF;
      case LSH -> BUCKET_PROBES;
      default -> null;
    };
  }

  public static IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException(
        "there is no index '" + name + "'; choose default, auto, " + String.join(", ", INDEXES));
  }
}

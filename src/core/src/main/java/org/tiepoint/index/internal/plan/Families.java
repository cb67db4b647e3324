package org.tiepoint.index.internal.plan;

import java.util.List;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.exact.ExactFamily;
import org.tiepoint.index.internal.hnsw.HnswFamily;
import org.tiepoint.index.internal.ivf.IvfFamily;
import org.tiepoint.index.internal.lsh.LshFamily;
import org.tiepoint.index.internal.tree.cluster.ClusterFamily;
import org.tiepoint.index.internal.tree.kd.KdFamily;
import org.tiepoint.index.internal.tree.ps.PsFamily;

/** Every name that a spec may have. A new family is added here and nowhere else. */
public final class Families {
  public static final String PLANNED = "default";
  public static final String TUNED = "auto";
  public static final String EXACT = "exact";
  public static final String IVF = "ivf";
  public static final String SIGNS = "signs";
  public static final String IVF_SIGNS = "ivf-signs";

  public static final List<String> INDEXES =
      List.of(
          EXACT,
          IVF_SIGNS,
          IVF,
          SIGNS,
          "kd-forest",
          "kmeans-tree",
          "hc-forest",
          "ivf-pq",
          "hnsw",
          "ps-forest",
          "lsh");

  private Families() {}

  /** A switch, so that a program loads only the families it uses. */
  public static Family named(String name) {
    return switch (name) {
      case EXACT -> ExactFamily.INSTANCE;
      case SIGNS -> IvfFamily.SIGNS;
      case IVF_SIGNS -> IvfFamily.IVF_SIGNS;
      case IVF -> IvfFamily.IVF;
      case "kd-forest" -> KdFamily.INSTANCE;
      case "kmeans-tree" -> ClusterFamily.KMEANS_TREE;
      case "hc-forest" -> ClusterFamily.HC_FOREST;
      case "ivf-pq" -> IvfFamily.IVF_PQ;
      case "hnsw" -> HnswFamily.INSTANCE;
      case "ps-forest" -> PsFamily.INSTANCE;
      case "lsh" -> LshFamily.INSTANCE;
      default ->
          throw new IllegalArgumentException(
              "there is no index '"
                  + name
                  + "'; choose default, auto, "
                  + String.join(", ", INDEXES));
    };
  }

  public static void checkName(String name) {
    params(name);
  }

  public static List<Param> params(String name) {
    return name.equals(PLANNED)
        ? List.of()
        : name.equals(TUNED) ? AutoParams.ALL : named(name).params();
  }

  /** The named index, with the metric and seed of another spec. */
  public static IndexSpec like(IndexSpec other, String text) {
    IndexSpec spec = IndexSpec.parse(text).with("seed", Long.toString(other.seed()));
    return other.metric().isPresent() ? spec.with(other.metric().get()) : spec;
  }
}

package org.tiepoint.index.internal.plan;

import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Family;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.exact.ExactFamily;
import org.tiepoint.index.internal.hnsw.HnswFamily;
import org.tiepoint.index.internal.ivf.IvfFamily;
import org.tiepoint.index.internal.lsh.LshFamily;
import org.tiepoint.index.internal.tree.cluster.ClusterFamily;
import org.tiepoint.index.internal.tree.kd.KdFamily;
import org.tiepoint.index.internal.tree.ps.PsFamily;

/** Finds the family that builds and loads the index of a name. */
public final class Families {
  private Families() {}

  /** A switch, so that a program loads only the families it uses. */
  public static Family named(String name) {
    return switch (name) {
      case SpecTable.EXACT -> ExactFamily.INSTANCE;
      case SpecTable.IVF -> IvfFamily.IVF;
      case SpecTable.IVF_PQ -> IvfFamily.IVF_PQ;
      case SpecTable.IVF_SIGNS -> IvfFamily.IVF_SIGNS;
      case SpecTable.SIGNS -> IvfFamily.SIGNS;
      case SpecTable.KD_FOREST -> KdFamily.INSTANCE;
      case SpecTable.PS_FOREST -> PsFamily.INSTANCE;
      case SpecTable.KMEANS_TREE -> ClusterFamily.KMEANS_TREE;
      case SpecTable.HC_FOREST -> ClusterFamily.HC_FOREST;
      case SpecTable.HNSW -> HnswFamily.INSTANCE;
      case SpecTable.LSH -> LshFamily.INSTANCE;
      default -> throw SpecTable.unknown(name);
    };
  }

  /** The named index, with the metric and seed of another spec. */
  public static IndexSpec like(IndexSpec other, String text) {
    IndexSpec spec = IndexSpec.parse(text).withSeed(other.seed());
    return other.metric().isPresent() ? spec.with(other.metric().get()) : spec;
  }
}

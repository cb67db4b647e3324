package org.tiepoint.bench.million;

import static org.tiepoint.bench.million.Table.megabytes;
import static org.tiepoint.bench.million.Table.number;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tiepoint.bench.million.Sweep.Knob;
import org.tiepoint.index.internal.Param;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** Our indexes against their peers and each other, at the effort that meets the target recall. */
final class Races {
  private static final String DEFAULT = "default";
  static final String AUTO = "auto(precision=0.96)";

  // The shapes are the peers', but for the leaves: FLANN's k-d trees have one row in each.
  private static final String KD_FOREST = "kd-forest(trees=8,leaf=32)";
  private static final String PS_FOREST = "ps-forest(trees=8,leaf=32)";
  private static final String KMEANS_TREE = "kmeans-tree(branching=32,iterations=5)";
  private static final String HC_FOREST = "hc-forest(trees=4,branching=32,leaf=100)";
  private static final String HNSW = "hnsw(m=16,ef_construction=200)";

  private static final int PAPER_SIFT_ROWS = 100_000;

  private final WorkFolder workspace;
  private final String python;
  private final Map<String, Curve> measured = new HashMap<>();

  Races(WorkFolder workspace, String python) {
    this.workspace = workspace;
    this.python = python;
  }

  void auto() throws IOException {
    Dataset sift = workspace.sift();
    try (Peer faiss = Peer.faiss(python, sift, "IVF2048,PQ64x4fs,RFlat")) {
      Map<String, Curve> byShortlist = new HashMap<>();
      for (String reranked : List.of("8", "16", "32", "64")) {
        faiss.set(reranked);
        Knob probes = new Knob("rerank=" + reranked + ", probes", 2, 2, 1);
        byShortlist.put(reranked, Sweep.run("Faiss IVF2048,PQ64x4fs,RFlat", sift, faiss, probes));
      }
      var fastest =
          Collections.max(
              byShortlist.entrySet(),
              Comparator.comparing(entry -> entry.getValue().best(), Curve.MERIT));
      faiss.set(fastest.getKey());
      againstFaiss(sift, faiss, fastest.getValue());
    }
    Dataset orb = workspace.orb();
    try (Peer faiss = Peer.faiss(python, orb, "BIVF2048")) {
      againstFaiss(orb, faiss, Sweep.run("Faiss BIVF2048", orb, faiss, Knob.PROBES));
    }
  }

  /** The tuner sees none of the queries, and its choice is measured as it stands. */
  private void againstFaiss(Dataset data, Peer faiss, Curve peer) throws IOException {
    Ours planned = Ours.build(data, DEFAULT);
    Curve curve = Sweep.run(DEFAULT, data, planned, planned.knob());
    Matcher matcher = Matcher.create(AUTO);
    matcher.add(data.base());
    double seconds = Timed.secondsOf(matcher::train);
    Model.saveModel(matcher, workspace.file(data, AUTO, ".tpm"));
    Answer answer = Answer.of(matcher, data.queries(), 3);
    var tuning = matcher.tuning().orElseThrow();
    var point = new Curve.Point(0, data.recall(answer.nearest()), answer.queriesPerSecond());
    Curve tuned =
        new Curve(AUTO, tuning.spec().toString(), seconds, tuning.memoryBytes(), List.of(point));
    List<Curve> curves =
        Turns.retime(
            List.of(
                new Turns.Entry(peer, faiss::search),
                new Turns.Entry(curve, planned::search),
                new Turns.Entry(tuned, effort -> Answer.of(matcher, planned.queries(), 0))));
    for (Curve retimed : curves) {
      workspace.keep(data, retimed);
    }
    print("In turns", data, curves.toArray(Curve[]::new));
  }

  /** hnswlib's bindings store floats; its C++ interface can also keep bytes, as we do. */
  void hnsw(String storage) throws IOException {
    Dataset sift = workspace.sift();
    Peer hnswlib = Peer.compiled("hnswlib", sift, storage, "16", "200");
    print(
        "One query a call",
        sift,
        peer("hnswlib on " + storage + "s", sift, hnswlib, Knob.EF),
        ours(sift, HNSW));
  }

  void trees() throws IOException {
    againstFlann(workspace.sift(), KD_FOREST);
    againstFlann(workspace.sift(), KMEANS_TREE);
    againstFlann(workspace.orb(), HC_FOREST);
  }

  void productSplits() throws IOException {
    Dataset sift = workspace.sift();
    Curve kd = ours(sift, KD_FOREST);
    Curve ps = ours(sift, PS_FOREST);
    print("Product splits", sift, kd, ps);
    Table table =
        new Table(
            "At equal checks, " + sift,
            "Checks",
            "kd-forest recall",
            "ps-forest recall",
            "kd-forest queries/s",
            "ps-forest queries/s");
    for (Curve.Point a : kd.points()) {
      for (Curve.Point b : ps.points()) {
        if (a.effort() == b.effort()) {
          table.row(
              number(a.effort(), 0),
              number(a.recall(), 3),
              number(b.recall(), 3),
              number(a.queriesPerSecond(), 0),
              number(b.queriesPerSecond(), 0));
        }
      }
    }
  }

  private void againstFlann(Dataset data, String spec) throws IOException {
    String name = spec.substring(0, spec.indexOf('('));
    Curve flann = peer("FLANN " + name, data, Peer.compiled("flann", data, name), Knob.CHECKS);
    print(name + " (FLANN builds on one thread)", data, flann, ours(data, spec));
  }

  void cells() throws IOException {
    Dataset sift = workspace.sift();
    print(
        "Inverted files",
        sift,
        exact(sift),
        ours(sift, "ivf(components=64)"),
        ours(sift, "ivf-pq(components=64)"));
    Dataset orb = workspace.orb();
    print("Inverted files", orb, exact(orb), ours(orb, "ivf"));
  }

  private Curve exact(Dataset data) throws IOException {
    Ours exact = Ours.build(data, "exact");
    Answer answer = Answer.fastest(3, () -> exact.search(0));
    var point = new Curve.Point(0, data.recall(answer.nearest()), answer.queriesPerSecond());
    return workspace.keep(
        data, new Curve("exact", "", exact.buildSeconds(), exact.indexBytes(), List.of(point)));
  }

  /** Muja and Lowe (2014) find trees ten times as fast as LSH, and smaller for bits. */
  void lsh() throws IOException {
    Dataset few = workspace.sift(PAPER_SIFT_ROWS);
    byRecall(few, ours(few, KD_FOREST), ours(few, KMEANS_TREE), ours(few, "lsh"));
    Dataset orb = workspace.orb();
    byRecall(orb, ours(orb, HC_FOREST), ours(orb, "lsh"));
    Dataset sift = workspace.sift();
    print("LSH", sift, ours(sift, "lsh"));
  }

  private static void byRecall(Dataset data, Curve... curves) {
    Table table =
        new Table(
            "Trees against LSH, " + data + ": queries/s, interpolated at each recall",
            "Index",
            "0.6",
            "0.8",
            "0.9",
            "0.95",
            "Index MB");
    for (Curve curve : curves) {
      table.row(
          curve.name(),
          number(curve.speedAt(0.6), 0),
          number(curve.speedAt(0.8), 0),
          number(curve.speedAt(0.9), 0),
          number(curve.speedAt(0.95), 0),
          megabytes(curve.indexBytes()));
    }
  }

  /** Any indexes of ours. Their curves are not kept, so trials stay out of the plot. */
  static void trial(Dataset data, List<String> specs) {
    Curve[] curves = new Curve[specs.size()];
    for (int i = 0; i < curves.length; i++) {
      Ours index = Ours.build(data, specs.get(i));
      curves[i] = Sweep.run(specs.get(i), data, index, index.knob());
    }
    print("Trial", data, curves);
  }

  /** A curve that has one point, or never reaches the target, is given at its best. */
  void summary() throws IOException {
    Table table =
        new Table(
            "All curves", "Descriptors", "Index", "Recall", "Queries a second", "Seconds to build");
    for (Dataset data : List.of(workspace.sift(), workspace.orb())) {
      List<Curve> curves = new ArrayList<>(workspace.curves(data));
      curves.sort(Comparator.comparingDouble(Curve::speedAtTarget).reversed());
      for (Curve curve : curves) {
        boolean onTarget = !Double.isNaN(curve.speedAt(Curve.TARGET));
        table.row(
            data.name,
            Character.isUpperCase(curve.name().charAt(0)) || curve.name().startsWith("hnswlib")
                ? curve.name()
                : "`" + curve.name() + "`",
            number(onTarget ? Curve.TARGET : curve.best().recall(), 3),
            number(curve.speedAtTarget(), 0),
            number(curve.buildSeconds(), 1));
      }
    }
  }

  /** Searches the indexes that earlier parts saved, each at the effort it was reported with. */
  void replay() throws IOException {
    for (Dataset data : List.of(workspace.sift(), workspace.orb())) {
      Table table = new Table("Saved indexes, " + data, "Index", "Setting", "Recall", "Queries/s");
      for (Curve curve : workspace.curves(data)) {
        Path file = workspace.file(data, curve.name(), ".index");
        if (Files.exists(file)) {
          Ours index = Ours.load(data, file);
          Answer answer = Answer.fastest(2, () -> index.search(curve.best().effort()));
          table.row(
              curve.name(),
              setting(curve),
              number(data.recall(answer.nearest()), 3),
              number(answer.queriesPerSecond(), 0));
        }
      }
    }
  }

  private Curve ours(Dataset data, String spec) throws IOException {
    Curve curve = measured.get(data.key() + spec);
    if (curve == null) {
      Ours index = Ours.build(data, spec);
      curve = workspace.keep(data, Sweep.run(spec, data, index, index.knob()));
      index.save(workspace.file(data, spec, ".index"));
      measured.put(data.key() + spec, curve);
    }
    return curve;
  }

  private Curve peer(String name, Dataset data, Peer peer, Knob knob) throws IOException {
    try (peer) {
      return workspace.keep(data, Sweep.run(name, data, peer, knob));
    }
  }

  private static void print(String title, Dataset data, Curve... curves) {
    Table table =
        new Table(
            title + ", " + data,
            "Index",
            "Setting",
            "Recall",
            "Queries/s",
            "Queries/s at " + Curve.TARGET,
            "Against the first",
            "Build s",
            "Index MB");
    for (Curve curve : curves) {
      Curve.Point best = curve.best();
      table.row(
          curve.name(),
          setting(curve),
          number(best.recall(), 3) + (best.recall() < Curve.TARGET ? " (short)" : ""),
          number(best.queriesPerSecond(), 0),
          number(curve.speedAt(Curve.TARGET), 0),
          number(curve.speedAtTarget() / curves[0].speedAtTarget(), 2),
          number(curve.buildSeconds(), 1),
          megabytes(curve.indexBytes()));
    }
  }

  private static String setting(Curve curve) {
    double effort = curve.best().effort();
    return curve.setting() + (effort == 0 ? "" : "=" + Param.format(effort));
  }
}

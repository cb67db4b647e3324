package org.tiepoint.bench.figures;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The figures that a reader sees first, all drawn from the tables of the performance page. */
record Summary(Page page) {
  private static final String TIMES = "Times as fast";
  private static final String KNN = "`knnMatch`";

  MarkdownTable table() {
    MarkdownTable pair = page.table("pair");
    MarkdownTable colmap = page.table("colmap");
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        row("Two images of 8,000 SIFT, by `knnMatch`", "FLANN", pair.where(KNN, "SIFT", "8,000")));
    rows.add(row("The same by `ratioMatch`", "FLANN", pair.where("`ratioMatch`", "SIFT", "8,000")));
    rows.add(row("Two images of 2,000 ORB", "`BFMatcher`", pair.where(KNN, "ORB", "2,000")));
    rows.add(row("Two images of 10,000 ORB", "FLANN's LSH", pair.where(KNN, "ORB", "10,000")));
    for (String features : colmap.column("Features an image")) {
      rows.add(
          row("All pairs of 22 images of " + features + " SIFT", "COLMAP", colmap.where(features)));
    }
    for (String descriptors : List.of("SIFT", "ORB")) {
      MarkdownTable million = page.table("million").where(descriptors);
      String faiss =
          million.column("Index").stream()
              .filter(name -> name.startsWith("Faiss"))
              .findFirst()
              .orElseThrow();
      MarkdownTable ours = million.where("`default`");
      String times =
          ratio(ours.get("Queries a second"), million.where(faiss).get("Queries a second"));
      rows.add(
          List.of(
              "Nearest neighbours in a million " + descriptors,
              "Faiss",
              times,
              ours.get("Recall"),
              "-"));
    }
    MarkdownTable cold = page.table("cold").where("2,000");
    MarkdownTable warm = pair.where(KNN, "SIFT", "2,000");
    rows.add(
        List.of(
            "The first call in a new JVM, on 2,000 SIFT",
            "FLANN",
            ratio(cold.get("FLANN's first call, ms"), cold.get("First call, ms")),
            warm.get("Recall"),
            warm.get("Precision")));
    return new MarkdownTable(List.of("Job", "Compared with", TIMES, "Recall", "Precision"), rows);
  }

  private static List<String> row(String job, String peer, MarkdownTable found) {
    return List.of(job, peer, found.get(TIMES), found.get("Recall"), found.get("Precision"));
  }

  private static String ratio(String value, String other) {
    return String.format(
        Locale.ROOT, "%.1f", MarkdownTable.number(value) / MarkdownTable.number(other));
  }

  MarkdownTable headline() {
    MarkdownTable sift = page.table("pair").where(KNN, "SIFT");
    return sift.select("Features an image")
        .with("`knnMatch`, times as fast as FLANN", sift.column(TIMES))
        .with("Recall", sift.column("Recall"))
        .with("Precision", sift.column("Precision"))
        .with("FLANN's recall", sift.column("OpenCV's recall"))
        .with("FLANN's precision", sift.column("OpenCV's precision"));
  }

  String others() {
    MarkdownTable geometry = page.table("geometry");
    MarkdownTable colmap = page.table("colmap");
    MarkdownTable search = page.table("search");
    MarkdownTable cold = page.table("cold").where("2,000");
    return """
    - **Accuracy.** On the Oxford scenes, the filter by local geometry keeps %s right matches, where the ratio test keeps %s.
    - **COLMAP.** `tiepoint colmap` is %s times as fast as COLMAP's CPU matcher at %s features an image, with a recall of %s and a precision of %s.
    - **Image search.** A query among 300 photographs takes %s ms. The right one comes first for %.0f of %.0f queries.
    - **Where it loses.** The first call in a new JVM takes %s ms on 2,000 features, and FLANN's %s ms. Under some masks, and on data without structure, [`BFMatcher` can be as fast or faster](docs/performance.md#hard-inputs).
    """
        .formatted(
            geometry.where("Oxford, the filter: right matches").get("Result"),
            geometry.where("Oxford, ratio 0.8: right matches").get("Result"),
            colmap.column(TIMES).get(1),
            colmap.column("Features an image").get(1),
            colmap.column("Recall").get(1),
            colmap.column("Precision").get(1),
            page.table("search speed").get("Tiepoint, ms"),
            sum(search.column("SIFT: right first hit")),
            sum(search.column("SIFT: queries")) - sum(search.where("-").column("SIFT: queries")),
            cold.get("First call, ms"),
            cold.get("FLANN's first call, ms"));
  }

  private static double sum(List<String> values) {
    return values.stream().mapToDouble(MarkdownTable::number).filter(Double::isFinite).sum();
  }
}

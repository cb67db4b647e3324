package org.tiepoint.bench.find;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.opencv.core.Mat;
import org.opencv.core.Rect2d;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Natives;

/** How often each cut is found where it is, and where it is not. Each fault is named. */
public final class Screens {
  /** The trials of one kind of showing. */
  private static final class Counts {
    int present;
    int found;
    int wrong;
  }

  private Screens() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      System.err.println("Usage: src/bench/run find.Screens FOLDER tuning|held-out finder|loop");
      System.exit(2);
    }
    Natives.load();
    List<Cut> cuts = Cut.all(Path.of(args[0]), args[1]);
    Seeker seeker = Seeker.valueOf(args[2].toUpperCase(Locale.ROOT));
    Map<String, Counts> table = new LinkedHashMap<>();
    for (int i = 0; i < cuts.size(); i++) {
      // The list goes by program, so the cut half of it away is another program's.
      Mat another = cuts.get((i + cuts.size() / 2) % cuts.size()).screenshot();
      seek(cuts.get(i), another, seeker, table);
    }
    System.out.printf(
        "%n| Screen | Objects shown | Found | With a wrong place |%n|---|--:|--:|--:|%n");
    table.forEach(
        (kind, counts) ->
            System.out.printf(
                "| %s | %d | %d | %d |%n", kind, counts.present, counts.found, counts.wrong));
  }

  private static void seek(Cut cut, Mat another, Seeker seeker, Map<String, Counts> table) {
    try (MatScope scope = new MatScope()) {
      Function<Mat, List<Rect2d>> prepared = seeker.prepare(scope.own(cut.pixels()));
      for (Showing showing : Showing.of(cut, another, scope)) {
        List<Rect2d> places = prepared.apply(showing.screen());
        List<Rect2d> wrong =
            places.stream()
                .filter(place -> !showing.isCopy(cut, place) && !showing.isTwin(cut, place))
                .toList();
        Counts counts = table.computeIfAbsent(showing.kind(), kind -> new Counts());
        boolean found = places.stream().anyMatch(place -> showing.isCopy(cut, place));
        counts.present += showing.present() ? 1 : 0;
        counts.found += found ? 1 : 0;
        counts.wrong += wrong.isEmpty() ? 0 : 1;
        if (!wrong.isEmpty() || (showing.present() && !found)) {
          System.out.printf(
              "%s, %s: %s%n",
              cut.name(), showing.kind(), wrong.isEmpty() ? "missed" : "wrong at " + wrong);
        }
      }
    }
  }
}

package org.tiepoint.bench.million;

import static org.tiepoint.bench.million.Table.megabytes;
import static org.tiepoint.bench.million.Table.number;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** Whole models through the public API: their size, load time and heap, and how those grow. */
final class SavedModels {
  private static final List<String> COLUMNS =
      List.of("File MB", "Load s", "Heap held MB", "Recall", "Queries/s");

  private SavedModels() {}

  /** Loads the models that {@code auto} saved. */
  static void reload(WorkFolder workspace) throws IOException {
    Table table = new Table("Models of " + Races.AUTO, join(List.of("Data"), COLUMNS));
    for (Dataset data : List.of(workspace.sift(), workspace.orb())) {
      Path file = workspace.file(data, Races.AUTO, ".tpm");
      table.row(join(List.of(data.toString()), loadAndSearch(data, file)));
    }
  }

  /** A hundredth of the ten million rows, a tenth, and all of them. */
  static void growth(WorkFolder workspace, String spec) throws IOException {
    Table table =
        new Table("Growth of " + spec, join(List.of("Data", "Build s", "Save s"), COLUMNS));
    for (int rows : new int[] {workspace.rows() / 10, workspace.rows(), workspace.rows() * 10}) {
      Dataset data = workspace.manySift(rows);
      Path file = workspace.file(data, "growth", ".tpm");
      table.row(join(buildAndSave(data, spec, file), loadAndSearch(data, file)));
      Files.delete(file);
    }
  }

  private static List<String> buildAndSave(Dataset data, String spec, Path file) {
    Matcher matcher = Matcher.create(spec);
    matcher.add(data.base());
    double build = Timed.secondsOf(matcher::train);
    double save = Timed.secondsOf(() -> Model.saveModel(matcher, file));
    return List.of(data.toString(), number(build, 1), number(save, 2));
  }

  private static List<String> loadAndSearch(Dataset data, Path file) throws IOException {
    long before = heapInUse();
    Timed<Matcher> loaded = Timed.of(() -> Model.loadModel(file));
    long held = heapInUse() - before;
    Answer answer = Answer.of(loaded.value(), data.queries(), 3);
    return List.of(
        megabytes(Files.size(file)),
        number(loaded.seconds(), 2),
        megabytes(held),
        number(data.recall(answer.nearest()), 3),
        number(answer.queriesPerSecond(), 0));
  }

  private static long heapInUse() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  private static String[] join(List<String> first, List<String> rest) {
    List<String> joined = new ArrayList<>(first);
    joined.addAll(rest);
    return joined.toArray(String[]::new);
  }
}

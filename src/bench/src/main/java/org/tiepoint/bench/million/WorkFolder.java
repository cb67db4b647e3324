package org.tiepoint.bench.million;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tiepoint.data.Descriptors;

/**
 * The folder that {@link Extract} filled. Curves, indexes and models are kept there too, so that a
 * later run can draw them, or search them on another JVM.
 *
 * @param rows the most base rows to use
 */
record WorkFolder(Path folder, int rows) {
  private static final ObjectMapper JSON = new ObjectMapper();

  Dataset sift() throws IOException {
    return sift(rows);
  }

  Dataset sift(int most) throws IOException {
    return dataset("SIFT", Descriptors.Type.BYTE, "sift", Math.min(most, rows));
  }

  /** From the ten million. */
  Dataset manySift(int most) throws IOException {
    return dataset("SIFT-views", Descriptors.Type.BYTE, "sift10m", most);
  }

  Dataset orb() throws IOException {
    return dataset("ORB", Descriptors.Type.BITS, "orb", rows);
  }

  private Dataset dataset(String name, Descriptors.Type type, String files, int most)
      throws IOException {
    return new Dataset(
        name,
        type,
        folder.resolve(files + "_base.bvecs"),
        folder.resolve(files + "_query.bvecs"),
        most);
  }

  Path file(Dataset data, String name, String extension) throws IOException {
    return results(data).resolve(name.replaceAll("[^\\w.]+", "-") + extension);
  }

  private Path results(Dataset data) throws IOException {
    return Files.createDirectories(folder.resolve(data.key()));
  }

  Curve keep(Dataset data, Curve curve) throws IOException {
    JSON.writeValue(file(data, curve.name(), ".json").toFile(), curve);
    return curve;
  }

  /** The last curve that was kept of each index. */
  List<Curve> curves(Dataset data) throws IOException {
    List<Curve> curves = new ArrayList<>();
    try (Stream<Path> files = Files.list(results(data))) {
      for (Path file : files.filter(f -> f.toString().endsWith(".json")).sorted().toList()) {
        curves.add(JSON.readValue(file.toFile(), Curve.class));
      }
    }
    return curves;
  }
}

package org.tiepoint.kernel.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.Neighbors;
import org.tiepoint.model.Model;
import org.tiepoint.testing.Samples;

/** Whole searches on this JVM's vector kernels, against a second copy of the library on plain. */
class KernelSetsAgreeTest {
  private static final String SETTING = "tiepoint.kernels";
  private static final String KERNELS = "kernels";

  /** Exact searches, and searches of the models in a folder, which the first run saves. */
  public static final class Searches {
    public Map<String, String> apply(Path folder) {
      Map<String, String> results = new TreeMap<>(Map.of(KERNELS, KernelSet.describe()));
      for (Descriptors.Type type : Descriptors.Type.values()) {
        Samples samples = new Samples(type, type == Descriptors.Type.BYTE ? 72 : 21, 1);
        Descriptors train = samples.clustered(300);
        Descriptors query = samples.clustered(23);
        for (Metric metric : Metric.values()) {
          if (type == Descriptors.Type.BITS || !metric.name().startsWith("HAMMING")) {
            Matcher exact = Matcher.create(IndexSpec.parse("exact").with(metric));
            Samples.holding(exact, List.of(train));
            results.put(metric + " on " + type, searches(exact, query));
          }
        }
        for (String name : SpecTable.INDEXES) {
          Path model = folder.resolve(name + type);
          if (Samples.suits(name, type)) {
            if (!Files.exists(model)) {
              String spec = name.equals("ivf") ? "ivf(components=16)" : name;
              Model.saveModel(Samples.holding(Matcher.create(spec), List.of(train)), model);
            }
            results.put(name + " on " + type, searches(Model.loadModel(model), query));
          }
        }
      }
      return results;
    }

    private static String searches(Matcher matcher, Descriptors query) {
      Neighbors five = matcher.knn(query, 5, null);
      return List.of(
              Samples.lists(five),
              Samples.lists(matcher.knn(query, 2, null)),
              Samples.lists(matcher.radius(query, Math.abs(five.distance(0, 4)), null)))
          .toString();
    }
  }

  @Test
  void exactSearchAndSavedModelsAnswerAlike(@TempDir Path folder) throws Exception {
    assumeTrue(Boolean.getBoolean("expect.vector"), "runs in the JVMs that have the vector module");
    Map<String, String> vector = new Searches().apply(folder);
    Map<?, ?> plain = onPlainKernels(folder);
    assertThat(vector.remove(KERNELS)).startsWith("vector");
    assertThat((String) plain.get(KERNELS)).startsWith("plain");
    vector.forEach((search, result) -> assertThat(result).as(search).isEqualTo(plain.get(search)));
  }

  private static Map<?, ?> onPlainKernels(Path folder) throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    String before = System.getProperty(SETTING, "auto");
    System.setProperty(SETTING, "plain");
    try (URLClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object searches = loader.loadClass(Searches.class.getName()).getConstructor().newInstance();
      return (Map<?, ?>)
          searches.getClass().getMethod("apply", Path.class).invoke(searches, folder);
    } finally {
      System.setProperty(SETTING, before);
    }
  }
}

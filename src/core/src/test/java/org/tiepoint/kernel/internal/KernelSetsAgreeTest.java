package org.tiepoint.kernel.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Descriptors.Type;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;
import org.tiepoint.testing.Samples;

/** Whole searches on this JVM's vector kernels, against a second copy of the library on plain. */
class KernelSetsAgreeTest {
  private static final String SETTING = "tiepoint.kernels";
  private static final String KERNELS = "kernels";

  /** The matches and the saved form of each named index. */
  public static final class Searches implements Supplier<Map<String, String>> {
    @Override
    public Map<String, String> get() {
      Map<String, String> results = new TreeMap<>(Map.of(KERNELS, KernelSet.describe()));
      for (Type type : Type.values()) {
        Samples samples = new Samples(type, type == Type.BYTE ? 72 : 21, 1);
        Descriptors train = samples.clustered(300);
        Descriptors query = samples.clustered(23);
        for (String spec : Samples.SPECS) {
          if (Samples.suits(spec, type) && !spec.equals("default")) {
            Matcher matcher = Samples.holding(Matcher.create(spec), List.of(train));
            ByteArrayOutputStream model = new ByteArrayOutputStream();
            Model.write(matcher, model);
            results.put(
                spec + " on " + type,
                Arrays.hashCode(model.toByteArray())
                    + " "
                    + Samples.lists(matcher.knn(query, 2, null)));
          }
        }
      }
      return results;
    }
  }

  @Test
  void namedIndexesBuildAndAnswerAlike() throws Exception {
    assumeTrue(KernelSet.isVector(), "runs in the JVMs that have the vector module");
    Map<String, String> vector = new Searches().get();
    Map<?, ?> plain = onPlainKernels();
    assertThat(vector.remove(KERNELS)).startsWith("vector");
    assertThat((String) plain.get(KERNELS)).startsWith("plain");
    vector.forEach((search, result) -> assertThat(result).as(search).isEqualTo(plain.get(search)));
  }

  private static Map<?, ?> onPlainKernels() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(new File(entry).toURI().toURL());
    }
    String before = System.getProperty(SETTING, "auto");
    System.setProperty(SETTING, "plain");
    try (URLClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object searches = loader.loadClass(Searches.class.getName()).getConstructor().newInstance();
      return (Map<?, ?>) ((Supplier<?>) searches).get();
    } finally {
      System.setProperty(SETTING, before);
    }
  }
}

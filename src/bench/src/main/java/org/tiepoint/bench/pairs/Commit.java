package org.tiepoint.bench.pairs;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.features2d.DescriptorMatcher;
import org.tiepoint.cli.internal.bench.Job;
import org.tiepoint.cli.internal.bench.Pair;

/** The Tiepoint of another commit, loaded beside this one. Both use the same OpenCV. */
final class Commit extends URLClassLoader {
  private Commit(URL[] jars) {
    super(jars, Commit.class.getClassLoader());
  }

  /** Builds the commit the first time that it is asked for. */
  static Commit of(String name) throws IOException, InterruptedException {
    String hash = run(Scenes.ROOT, "git", "rev-parse", "--verify", name + "^{commit}").strip();
    Path folder = Scenes.ROOT.resolve("src/bench/target/commits").resolve(hash).toAbsolutePath();
    if (!Files.exists(folder)) {
      run(Scenes.ROOT, "git", "clone", "--quiet", "--no-checkout", ".", folder.toString());
    }
    run(folder, "git", "checkout", "--quiet", hash);
    run(folder, "./tiepoint", "--help");
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("src/cli/target/launcher/lib"))) {
      for (Path jar : files.toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    return new Commit(jars.toArray(URL[]::new));
  }

  private static String run(Path folder, String... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("failed: " + String.join(" ", command));
    }
    return output;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith("org.tiepoint.")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : findClass(name);
  }

  /** Its default matcher, on one thread. */
  DescriptorMatcher matcher() throws ReflectiveOperationException {
    Class<?> type = loadClass("org.tiepoint.opencv.TiepointMatcher");
    Object matcher = type.getDeclaredMethod("create").invoke(null);
    type.getMethod("setThreads", int.class).invoke(matcher, 1);
    return (DescriptorMatcher) matcher;
  }

  Job ratioMatch(Pair pair) throws ReflectiveOperationException {
    DescriptorMatcher matcher = matcher();
    Method method =
        matcher
            .getClass()
            .getMethod("ratioMatch", Mat.class, Mat.class, MatOfDMatch.class, float.class);
    return () -> {
      MatOfDMatch good = new MatOfDMatch();
      try {
        method.invoke(matcher, pair.query, pair.train, good, Pair.RATIO);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
      return good::toList;
    };
  }
}

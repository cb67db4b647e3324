package org.tiepoint.bench.pairs;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import nu.pattern.OpenCV;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.features2d.DescriptorMatcher;
import org.opencv.features2d.FlannBasedMatcher;
import org.tiepoint.cli.internal.bench.Pair;
import org.tiepoint.cli.internal.bench.Race;
import org.tiepoint.cli.internal.images.Detector;
import org.tiepoint.opencv.Mats;
import org.tiepoint.opencv.TiepointMatcher;

/** The first calls in a new JVM, from creating the matcher on. */
public final class ColdStart {
  private static final int RUNS = 5;

  private ColdStart() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.out.println(
        "| Features an image | First call, ms | After `warmUp()`, ms | FLANN's first call, ms |"
            + " First ten calls, ms | FLANN's first ten, ms |");
    Path file = Files.createTempFile("descriptors", ".bin");
    for (int rows : new int[] {500, 2000, 8000, 20_000}) {
      Pair pair = Scenes.sceaux(Detector.SIFT).subsample(rows);
      ByteBuffer bytes = ByteBuffer.allocate(2 * rows * FirstCall.WIDTH * Float.BYTES);
      bytes
          .asFloatBuffer()
          .put(Mats.descriptors(pair.query).toFloats())
          .put(Mats.descriptors(pair.train).toFloats());
      Files.write(file, bytes.array());
      report(rows, file);
    }
    Files.delete(file);
  }

  /** The three take turns, as the machine's speed changes from one second to the next. */
  private static void report(int rows, Path file) throws IOException, InterruptedException {
    List<List<Long>> ours = new ArrayList<>();
    List<List<Long>> flann = new ArrayList<>();
    List<List<Long>> warmed = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      ours.add(inNewJvm("Tiepoint", file));
      flann.add(inNewJvm("FLANN", file));
      warmed.add(inNewJvm("warmed", file));
    }
    int last = FirstCall.CALLS - 1;
    System.out.printf(
        Locale.ROOT,
        "| %,d | %,.0f | %,.0f | %,.0f | %,.0f | %,.0f |%n",
        rows,
        median(ours, 0),
        median(warmed, 0),
        median(flann, 0),
        median(ours, last),
        median(flann, last));
  }

  private static double median(List<List<Long>> runs, int call) {
    return (double) Race.median(runs.stream().map(millis -> millis.get(call)).toList());
  }

  private static List<Long> inNewJvm(String matcher, Path file)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            FirstCall.class.getName(),
            matcher,
            file.toString()));
    Process child =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String millis = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (child.waitFor() != 0) {
      throw new IOException("failed: " + command);
    }
    return millis.lines().map(Long::valueOf).toList();
  }

  /** Unless it is to warm up, touches no class of Tiepoint before the clock starts. */
  public static final class FirstCall {
    static final int WIDTH = 128;
    static final int CALLS = 10;

    private FirstCall() {}

    public static void main(String[] args) throws IOException, InterruptedException {
      OpenCV.loadLocally();

      FloatBuffer floats = ByteBuffer.wrap(Files.readAllBytes(Path.of(args[1]))).asFloatBuffer();
      float[] values = new float[floats.remaining()];
      floats.get(values);
      Mat both = new Mat(values.length / WIDTH, WIDTH, CvType.CV_32F);
      both.put(0, 0, values);
      Mat query = both.rowRange(0, both.rows() / 2);
      Mat train = both.rowRange(both.rows() / 2, both.rows());

      boolean warmed = args[0].equals("warmed");
      if (warmed) {
        TiepointMatcher.warmUp();
        Thread.sleep(1000);
      }
      long start = System.nanoTime();
      DescriptorMatcher matcher =
          args[0].equals("FLANN") ? FlannBasedMatcher.create() : TiepointMatcher.create();
      for (int call = 0; call < (warmed ? 1 : CALLS); call++) {
        matcher.knnMatch(query, train, new ArrayList<>(), 2);
        System.out.println((System.nanoTime() - start) / 1_000_000);
      }
    }
  }
}

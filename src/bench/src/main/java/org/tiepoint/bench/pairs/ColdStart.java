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
import nu.pattern.OpenCV;
import org.opencv.core.Core;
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
  private static final int RUNS = 3;

  private ColdStart() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path file = Files.createTempFile("descriptors", ".bin");
    for (int rows : new int[] {500, 2000, 8000, 20_000}) {
      Pair pair = Scenes.sceaux(Detector.SIFT).subsample(rows);
      ByteBuffer bytes = ByteBuffer.allocate(2 * rows * FirstCall.WIDTH * Float.BYTES);
      bytes
          .asFloatBuffer()
          .put(Mats.descriptors(pair.query).toFloats())
          .put(Mats.descriptors(pair.train).toFloats());
      Files.write(file, bytes.array());
      for (String matcher : List.of("Tiepoint", "FLANN")) {
        List<Long> first = new ArrayList<>();
        List<Long> all = new ArrayList<>();
        for (int run = 0; run < RUNS; run++) {
          List<Long> millis = inNewJvm(matcher, file);
          first.add(millis.get(0));
          all.add(millis.get(FirstCall.CALLS - 1));
        }
        System.out.printf(
            "%s, %s: first call %d ms, first %d calls %d ms%n",
            pair, matcher, Race.median(first), FirstCall.CALLS, Race.median(all));
      }
    }
    Files.delete(file);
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

  /** Touches no class of Tiepoint before the clock starts. */
  public static final class FirstCall {
    static final int WIDTH = 128;
    static final int CALLS = 10;

    private FirstCall() {}

    public static void main(String[] args) throws IOException {
      OpenCV.loadLocally();
      Core.setNumThreads(1);
      System.setProperty("tiepoint.threads", "1");
      FloatBuffer floats = ByteBuffer.wrap(Files.readAllBytes(Path.of(args[1]))).asFloatBuffer();
      float[] values = new float[floats.remaining()];
      floats.get(values);
      Mat both = new Mat(values.length / WIDTH, WIDTH, CvType.CV_32F);
      both.put(0, 0, values);
      Mat query = both.rowRange(0, both.rows() / 2);
      Mat train = both.rowRange(both.rows() / 2, both.rows());

      long start = System.nanoTime();
      DescriptorMatcher matcher =
          args[0].equals("FLANN") ? FlannBasedMatcher.create() : TiepointMatcher.create();
      for (int call = 0; call < CALLS; call++) {
        matcher.knnMatch(query, train, new ArrayList<>(), 2);
        System.out.println((System.nanoTime() - start) / 1_000_000);
      }
    }
  }
}

package org.tiepoint.kernel.internal.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.Jvm;
import org.tiepoint.testing.Samples;

/** What a user of the flag gets, each time in a new JVM. */
class TakeOverTest {
  private static final String FLAG = "--add-modules=jdk.incubator.vector";

  /** Prints the kernels after the first searches, and once they no longer change. */
  public static final class Searches {
    public static void main(String[] args) throws InterruptedException {
      Samples samples = new Samples(Descriptors.Type.BYTE, 128, 1);
      Descriptors rows = samples.clustered(500);
      Matcher matcher = Samples.holding(Matcher.create("ivf-signs"), List.of(rows));
      Matcher exact = Samples.holding(Matcher.create("exact"), List.of(rows));
      Descriptors query = samples.clustered(40);
      Object before =
          List.of(Samples.lists(matcher.knn(query, 2)), Samples.lists(exact.knn(query, 2)));
      // Only bounds the wait of a test that fails.
      for (int waits = 0; waits < 1200 && isWarming(matcher.explain()); waits++) {
        Thread.sleep(100);
      }
      Object after =
          List.of(Samples.lists(matcher.knn(query, 2)), Samples.lists(exact.knn(query, 2)));
      System.out.println(matcher.explain());
      System.out.println("tiles " + KernelSet.isVector(Routine.GRID_TILE));
      System.out.println("distances " + KernelSet.isVector(Routine.BYTE_L2));
      System.out.println("same " + before.equals(after));
    }

    private static boolean isWarming(String explanation) {
      return !explanation.endsWith("\nvector kernels") && !explanation.contains("runs without");
    }
  }

  @Test
  void vectorKernelsTakeOverAndChangeNoResult() throws IOException {
    assertThat(Jvm.run(Searches.class, FLAG).lines())
        .contains("vector kernels", "tiles true", "distances true", "same true");
  }

  @Test
  void saysWhyTheFlagCannotWork() throws IOException {
    assertThat(Jvm.run(Searches.class, FLAG, "-XX:TieredStopAtLevel=1"))
        .contains("plain kernels, as the JVM runs without its optimising compiler", "tiles false");
  }
}

package org.tiepoint.cli.internal.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import org.junit.jupiter.api.Test;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.Main;
import org.tiepoint.cli.internal.images.Natives;

class FailuresTest {
  @Test
  void openCvsFailuresNameNoSourceFile() {
    Natives.load();
    Throwable empty =
        catchThrowable(() -> Imgproc.cvtColor(new Mat(), new Mat(), Imgproc.COLOR_BGR2GRAY));
    assertThat(Failures.describe(empty)).contains("empty()").doesNotContain(".cpp");
    Throwable huge = catchThrowable(() -> new Mat(1 << 30, 1 << 30, CvType.CV_8U));
    assertThat(Failures.describe(huge)).contains("out of memory", "--max-size");
  }

  @Test
  void wrappersGiveWayToTheirCause() {
    Throwable cause = new IOException("No space left on device");
    assertThat(Failures.describe(new ExceptionInInitializerError(new RuntimeException(cause))))
        .isEqualTo("No space left on device");
  }

  @Test
  void lostOutputIsAFailure() throws IOException {
    Writer full = Writer.nullWriter();
    full.close();
    StringWriter err = new StringWriter();
    assertThat(Main.run(new PrintWriter(full), new PrintWriter(err), "--version")).isEqualTo(1);
    assertThat(err.toString()).contains("cannot write to standard output");
  }
}

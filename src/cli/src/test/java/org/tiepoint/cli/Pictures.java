package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.imgcodecs.Imgcodecs;
import org.tiepoint.cli.internal.images.Natives;

/** Makes small test images without the code under test. */
public final class Pictures {
  private Pictures() {}

  /** A square of the box's front, with about 150 features at a side of 128. */
  public static Mat patch(int left, int top, int side) {
    Natives.load();
    Mat box =
        Imgcodecs.imread(Run.IMAGES.resolve("box.png").toString(), Imgcodecs.IMREAD_GRAYSCALE);
    return box.submat(new Rect(left, top, side, side)).clone();
  }

  public static Mat patch() {
    return patch(90, 40, 128);
  }

  public static Path save(Path file, Mat image) {
    assertThat(Imgcodecs.imwrite(file.toString(), image)).isTrue();
    return file;
  }
}

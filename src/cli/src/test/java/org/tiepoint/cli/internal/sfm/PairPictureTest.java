package org.tiepoint.cli.internal.sfm;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tiepoint.match.ImagePair;

class PairPictureTest {
  @Test
  void aLargeSetStaysSmallAndEachCellShowsItsBestPair() {
    PairPicture pairs =
        new PairPicture(IntStream.range(0, 100_000).mapToObj(i -> i + ".jpg").toList());
    pairs.add(new ImagePair(0, 99_999), 500);
    pairs.add(new ImagePair(1, 99_998), 3);
    BufferedImage picture = pairs.draw();
    int width = picture.getWidth();
    assertThat(width).isLessThan(1000);
    int[] pixels = picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width);
    // Two mirrored cells of 2 x 2 pixels.
    assertThat(Arrays.stream(pixels).filter(rgb -> rgb == 0xff08306b).count()).isEqualTo(8);
  }
}

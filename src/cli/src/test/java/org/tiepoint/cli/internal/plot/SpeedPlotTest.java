package org.tiepoint.cli.internal.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpeedPlotTest {
  @Test
  void theSpeedAxisEnclosesItsValuesInRoundTicks() {
    assertThat(Axis.ofSpeed(0.6, 46, 0, 100).ticks())
        .containsExactly(0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0);
    assertThat(Axis.ofSpeed(1, 1, 0, 100).ticks()).containsExactly(1.0, 2.0);
  }

  @Test
  void theRecallAxisSpreadsWhatIsNearOne() {
    Axis axis = Axis.ofRecall(0.65, 0, 100);
    assertThat(axis.pixel(0.6)).isZero();
    assertThat(axis.pixel(0.95)).isLessThan(50);
    assertThat(axis.pixel(1)).isEqualTo(100);
  }

  @Test
  void namesKeepClearOfCurvesTheFrameAndEachOther() {
    Rectangle frame = new Rectangle(200, 200);
    Rectangle curve = new Rectangle(20, 99, 180, 2);
    Labels labels = new Labels(frame);
    labels.avoid(curve, false);
    List<Point> start = List.of(new Point(20, 100));
    Rectangle first = labels.place(start, 60, 12, 4);
    Rectangle second = labels.place(start, 60, 12, 4);
    assertThat(List.of(first, second)).allMatch(frame::contains).noneMatch(curve::intersects);
    assertThat(first.intersects(second)).isFalse();
  }

  @Test
  void aNameCrossesFaintLinesRatherThanABoldOne() {
    Labels labels = new Labels(new Rectangle(200, 200));
    Rectangle upper = new Rectangle(0, 0, 200, 100);
    Rectangle lower = new Rectangle(0, 100, 200, 100);
    labels.avoid(upper, true);
    labels.avoid(lower, false);
    labels.avoid(lower, false);
    assertThat(lower.contains(labels.place(List.of(new Point(100, 100)), 60, 12, 4))).isTrue();
  }

  @Test
  void theLeadIsDrawnOverAPeerInTheSamePlace() {
    List<SpeedPlot.Point> place = List.of(new SpeedPlot.Point(1, 10));
    BufferedImage image =
        new SpeedPlot("", "", "", "")
            .add("", SpeedPlot.Role.LEAD, place)
            .add("", SpeedPlot.Role.PEER, place)
            .draw();
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    List<Color> colors = Arrays.stream(pixels).distinct().mapToObj(Color::new).toList();
    assertThat(colors)
        .anyMatch(color -> color.getBlue() > color.getRed() + 100)
        .noneMatch(color -> color.getRed() > color.getBlue() + 100);
  }

  @Test
  void aPlotWithoutPointsIsStillDrawn() {
    SpeedPlot plot = new SpeedPlot("a", "b", "c", "d").add("none", SpeedPlot.Role.LEAD, List.of());
    assertThat(plot.draw().getWidth()).isEqualTo(1000);
  }
}

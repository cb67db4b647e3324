package org.tiepoint.cli.internal;

import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;

/** A PNG chart of speed, on a logarithmic axis, against recall. Needs no display. */
public final class SpeedPlot {
  /** One measurement. The speed is above 0. */
  public record Point(double recall, double speed) {}

  private final XYChart chart;

  public SpeedPlot(String title, String recallTitle, String speedTitle) {
    chart =
        new XYChartBuilder()
            .width(1000)
            .height(620)
            .title(title)
            .xAxisTitle(recallTitle)
            .yAxisTitle(speedTitle)
            .build();
    chart.getStyler().setYAxisLogarithmic(true);
    chart.getStyler().setYAxisDecimalPattern("#,##0.##").setXAxisDecimalPattern("0.00#");
    chart.getStyler().setLegendPosition(Styler.LegendPosition.OutsideE);
    chart.getStyler().setChartBackgroundColor(Color.WHITE);
  }

  /** Adds a line through the points, by rising recall. A series without points is left out. */
  public SpeedPlot add(String name, List<Point> points) {
    List<Point> line = points.stream().sorted(Comparator.comparingDouble(Point::recall)).toList();
    if (!line.isEmpty()) {
      chart.addSeries(
          name,
          line.stream().mapToDouble(Point::recall).toArray(),
          line.stream().mapToDouble(Point::speed).toArray());
    }
    return this;
  }

  /** Refuses a name that does not suit, so that a command can fail before its long work. */
  public static void checkName(Path file) {
    if (!Folders.extension(file).equals("png")) {
      throw Internals.failure("write", file, new IOException("a plot's name must end in .png"));
    }
  }

  public void write(Path file) {
    checkName(file);
    // Labels between the powers of ten overlap once the axis spans much more than one.
    DoubleSummaryStatistics speeds =
        chart.getSeriesMap().values().stream()
            .flatMapToDouble(line -> Arrays.stream(line.getYData()))
            .summaryStatistics();
    chart.getStyler().setYAxisLogarithmicDecadeOnly(speeds.getMax() > 10 * speeds.getMin());
    Shutdown.guard(
        () ->
            Internals.write(
                file, out -> BitmapEncoder.saveBitmap(chart, out, BitmapEncoder.BitmapFormat.PNG)));
  }
}

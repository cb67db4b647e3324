package org.tiepoint.cli.internal.commands;

import static java.util.Locale.ROOT;

import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.console.Report;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.cli.internal.images.Natives;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.cli.internal.library.Library;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;

/**
 * Each query at the left, and beside it its hits, with the query's place in those that have one.
 */
final class HitsPicture {
  private static final int MOST_QUERIES = 20;
  private static final int MOST_HITS = 12;
  private static final int HITS_IN_A_ROW = 4;
  private static final int WIDTH = 320;
  private static final int HEIGHT = 240;
  private static final int MARGIN = 8;
  private static final int LINE = 19;
  private static final int PLACE_WIDTH = WIDTH + 2 * MARGIN;
  private static final int PLACE_HEIGHT = HEIGHT + 2 * MARGIN + 2 * LINE;
  private static final double TEXT_SCALE = 0.5;

  private record Thumbnail(
      int row,
      int column,
      String name,
      Optional<Path> file,
      String caption,
      @Nullable Keypoints keypoints,
      Hit.@Nullable Place place) {}

  private final Library library;
  private final Report report;
  private final List<Thumbnail> thumbnails = new ArrayList<>();
  private int queries;
  private int rows;
  private boolean cut;

  HitsPicture(Library library, Report report) {
    this.library = library;
    this.report = report;
  }

  void add(View query, List<Hit> hits) {
    cut |= ++queries > MOST_QUERIES || hits.size() > MOST_HITS;
    if (queries > MOST_QUERIES) {
      return;
    }
    String outcome = hits.isEmpty() ? "query: no image matches" : "query";
    Keypoints points = query.features().keypoints().orElse(null);
    thumbnails.add(
        new Thumbnail(
            rows,
            0,
            query.source().file().toString(),
            Optional.of(query.source().file()),
            outcome,
            points,
            null));
    for (int rank = 0; rank < Math.min(hits.size(), MOST_HITS); rank++) {
      Hit hit = hits.get(rank);
      Hit.Place place = hit.place();
      String caption =
          place == null
              ? String.format(ROOT, "%d: score %.3f, %,d votes", rank + 1, hit.score(), hit.votes())
              : String.format(ROOT, "%d: %,d inliers", rank + 1, place.inliers().size());
      thumbnails.add(
          new Thumbnail(
              rows + rank / HITS_IN_A_ROW,
              1 + rank % HITS_IN_A_ROW,
              hit.name(),
              library.likelyFile(hit.image()),
              caption,
              hit.keypoints(),
              place));
    }
    rows = thumbnails.get(thumbnails.size() - 1).row + 1;
  }

  Mat draw() {
    Natives.load();
    if (cut) {
      report.notice(
          "The picture shows at most %d queries, and %d hits of each"
              .formatted(MOST_QUERIES, MOST_HITS));
    }
    int columns = 1 + thumbnails.stream().mapToInt(Thumbnail::column).max().orElse(0);
    Mat sheet =
        new Mat(rows * PLACE_HEIGHT, columns * PLACE_WIDTH, CvType.CV_8UC3, Scalar.all(255));
    for (Thumbnail shown : thumbnails) {
      try (MatScope scope = new MatScope()) {
        int left = shown.column * PLACE_WIDTH + MARGIN;
        int top = shown.row * PLACE_HEIGHT + MARGIN;
        Mat thumbnail = thumbnail(shown, scope);
        int y = top + HEIGHT - thumbnail.rows();
        thumbnail.copyTo(scope.own(sheet.submat(new Rect(new Point(left, y), thumbnail.size()))));
        write(sheet, shown.caption, left, top + HEIGHT + LINE);
        write(sheet, ending(shown.name), left, top + HEIGHT + 2 * LINE);
      }
    }
    return sheet;
  }

  /** An image whose file is gone is drawn as its keypoints. */
  private Mat thumbnail(Thumbnail shown, MatScope scope) {
    Optional<Mat> image = read(shown).map(scope::own);
    Keypoints points = shown.keypoints;
    Size full = image.map(Mat::size).orElseGet(() -> extent(points));
    double scale = Math.min(WIDTH / full.width, HEIGHT / full.height);
    Size size =
        new Size(
            Math.max(1, Math.rint(full.width * scale)),
            Math.max(1, Math.rint(full.height * scale)));
    Mat thumbnail = scope.own(new Mat(size, CvType.CV_8UC3, Scalar.all(64)));
    image.ifPresent(pixels -> Imgproc.resize(pixels, thumbnail, size, 0, 0, Imgproc.INTER_AREA));
    for (int i = 0; image.isEmpty() && points != null && i < points.size(); i++) {
      dot(thumbnail, points, i, scale, Scalar.all(160));
    }
    Hit.Place place = shown.place;
    if (place != null && points != null) {
      for (Match inlier : MatchPicture.some(place.inliers())) {
        dot(thumbnail, points, inlier.row(), scale, MatchPicture.GREEN);
      }
      MatOfPoint outline = scope.own(MatchPicture.polygon(place.corners(), scale));
      Imgproc.polylines(thumbnail, List.of(outline), true, MatchPicture.YELLOW, 2, Imgproc.LINE_AA);
    }
    return thumbnail;
  }

  private Optional<Mat> read(Thumbnail shown) {
    Optional<Path> file = shown.file.filter(Images::isImage);
    try {
      if (file.isPresent() && !Files.isRegularFile(file.get())) {
        report.notice("Drew only the keypoints of " + shown.name + ", as there is no such file");
        return Optional.empty();
      }
      return file.map(Images::readColor);
    } catch (UncheckedIOException e) {
      report.notice("Drew only keypoints: " + e.getMessage());
      return Optional.empty();
    }
  }

  private static Size extent(@Nullable Keypoints points) {
    Size size = new Size(WIDTH, HEIGHT);
    for (int i = 0; points != null && i < points.size(); i++) {
      if (Float.isFinite(points.x(i)) && Float.isFinite(points.y(i))) {
        size = new Size(Math.max(size.width, points.x(i)), Math.max(size.height, points.y(i)));
      }
    }
    return size;
  }

  private static void dot(Mat image, Keypoints points, int index, double scale, Scalar color) {
    Imgproc.circle(
        image, new Point(points.x(index) * scale, points.y(index) * scale), 1, color, -1);
  }

  /** As much of the end of a name as fits. OpenCV's font has only ASCII. */
  private static String ending(String name) {
    String ascii = name.replaceAll("[^ -~]", "?");
    String shown = ascii.substring(Math.max(0, ascii.length() - WIDTH / 3));
    while (Imgproc.getTextSize("..." + shown, Imgproc.FONT_HERSHEY_SIMPLEX, TEXT_SCALE, 1, null)
            .width
        > WIDTH) {
      shown = shown.substring(1);
    }
    return shown.length() < ascii.length() ? "..." + shown : shown;
  }

  private static void write(Mat sheet, String text, int x, int y) {
    Imgproc.putText(
        sheet,
        text,
        new Point(x, y),
        Imgproc.FONT_HERSHEY_SIMPLEX,
        TEXT_SCALE,
        Scalar.all(0),
        1,
        Imgproc.LINE_AA);
  }
}

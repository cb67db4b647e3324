package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.opencv.core.DMatch;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.ORB;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.opencv.TiepointMatcher;

/**
 * Tracks ORB features against a map that gains and loses keyframes, and draws the last frame's
 * tracks to tracks.png. Argument: {@code [FOLDER]} of frames.
 */
public final class TrackVideo {
  private static final int FRAMES_PER_KEYFRAME = 2;
  private static final int KEYFRAMES_KEPT = 5;
  private static final int MOST_PIXELS_MOVED = 60;

  private final TiepointMatcher map = TiepointMatcher.create();

  /** For each keyframe, the landmark of each feature. */
  private final List<int[]> landmarks = new ArrayList<>();

  /** For each landmark, where it was seen, latest first. */
  private final List<List<Point>> tracks = new ArrayList<>();

  private Mat picture = new Mat();
  private int frames;

  private TrackVideo() {}

  public static void main(String[] args) throws IOException {
    OpenCV.loadLocally();
    Stream<Mat> video =
        args.length == 0
            ? Pictures.pan(16, 6, 0.4).stream()
            : Pictures.list(Path.of(args[0])).stream().map(Pictures::read);
    TrackVideo tracker = new TrackVideo();
    video.forEachOrdered(image -> tracker.track(View.of(image, ORB.create(2000))));
    Pictures.write("tracks.png", tracker.picture);
  }

  private void track(View frame) {
    KeyPoint[] points = frame.points().toArray();
    // Several keyframes see one landmark, and in a plain ratio test would suppress each other.
    MatchOptions options =
        MatchOptions.ratio(0.8f)
            .ratioPerLandmark(this::landmark)
            .filteredBy((query, keyframe, row) -> isNear(points[query].pt, landmark(keyframe, row)))
            .maxDistance(50)
            .oneToOne();
    MatOfDMatch matches = new MatOfDMatch();
    map.match(frame.descriptors(), frame.points(), matches, options);
    System.out.println("Frame " + frames + ": " + matches.rows() + " tracked");

    picture.release();
    picture = frame.image();
    int[] seen = new int[points.length];
    Arrays.fill(seen, -1);
    for (DMatch match : matches.toArray()) {
      seen[match.queryIdx] = landmark(match.imgIdx, match.trainIdx);
      List<Point> track = tracks.get(seen[match.queryIdx]);
      track.add(0, points[match.queryIdx].pt);
      draw(track);
    }
    if (frames++ % FRAMES_PER_KEYFRAME == 0) {
      addKeyframe(frame.descriptors(), points, seen);
    }
  }

  private int landmark(int keyframe, int row) {
    return landmarks.get(keyframe)[row];
  }

  private boolean isNear(Point point, int landmark) {
    Point last = tracks.get(landmark).get(0);
    return Math.max(Math.abs(point.x - last.x), Math.abs(point.y - last.y)) <= MOST_PIXELS_MOVED;
  }

  /** Features that matched nothing become new landmarks. */
  private void addKeyframe(Mat descriptors, KeyPoint[] points, int[] seen) {
    for (int i = 0; i < seen.length; i++) {
      if (seen[i] < 0) {
        seen[i] = tracks.size();
        tracks.add(new ArrayList<>(List.of(points[i].pt)));
      }
    }
    map.add(List.of(descriptors));
    landmarks.add(seen);
    if (landmarks.size() > KEYFRAMES_KEPT) {
      map.remove(landmarks.size() - KEYFRAMES_KEPT - 1);
    }
  }

  private void draw(List<Point> track) {
    if (track.size() >= 4) {
      MatOfPoint trail = new MatOfPoint(track.stream().limit(8).toArray(Point[]::new));
      Imgproc.polylines(picture, List.of(trail), false, new Scalar(0, 255, 255));
      Imgproc.circle(picture, track.get(0), 2, new Scalar(0, 0, 255), Imgproc.FILLED);
    }
  }
}

package org.tiepoint.samples.opencv;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.ORB;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.match.Features;
import org.tiepoint.match.Guide;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.opencv.Mats;

/**
 * Tracks a map of ORB landmarks by projection, and draws the last frame's tracks to tracks.png. A
 * homography stands in for the camera's motion. Argument: {@code [FOLDER]} of frames.
 */
public final class TrackVideo {
  private static final int FRAMES_PER_KEYFRAME = 2;
  private static final int KEYFRAMES_KEPT = 5;
  private static final int FEWEST_TRACKED = 50;

  private static final MatchOptions BY_PROJECTION =
      MatchOptions.ratio(0.8f)
          .guidedBy(Guide.window(15).withOctaves(1, 1))
          .maxDistance(50)
          .oneToOne();

  /** Several keyframes see one landmark, and in a plain ratio test would suppress each other. */
  private static final MatchOptions ANYWHERE =
      MatchOptions.ratio(0.8f).ratioPerLandmark().maxDistance(50).oneToOne();

  private static final class Landmark {
    /** Where it was seen, latest first. */
    final List<Point> track = new ArrayList<>();

    /** How it last looked. */
    final Mat descriptor = new Mat();

    /** Where it lies in the last frame, seen or not. */
    KeyPoint point = new KeyPoint();
  }

  private final Matcher map = Matcher.create();
  private final Map<Integer, Landmark> landmarks = new TreeMap<>();
  private int nextLandmark;

  /** From the frame before last to the last one; the next is expected to move alike. */
  private Mat motion = Mat.eye(3, 3, CvType.CV_64F);

  private Mat picture = new Mat();
  private int frames;

  private TrackVideo() {}

  public static void main(String[] args) throws IOException {
    Matcher.warmUp();
    OpenCV.loadLocally();
    Stream<Mat> video =
        args.length == 0
            ? Pictures.pan(16, 6, 0.4).stream()
            : Pictures.list(Path.of(args[0])).stream().map(Pictures::read);
    TrackVideo tracker = new TrackVideo();
    tracker.map.setBackgroundTraining(true);
    video.forEachOrdered(image -> tracker.track(View.of(image, ORB.create(2000))));
    Pictures.write("tracks.png", tracker.picture);
  }

  private void track(View view) {
    Features frame = Mats.features(view.descriptors(), view.points());
    KeyPoint[] points = view.points().toArray();
    // The landmark that each feature shows, or -1.
    int[] seen = new int[points.length];
    Arrays.fill(seen, -1);
    int tracked = landmarks.isEmpty() ? 0 : matchByProjection(frame, seen);
    boolean lost = tracked < FEWEST_TRACKED;
    if (lost && !landmarks.isEmpty()) {
      tracked = matchAnywhere(frame, seen);
    }
    System.out.println(
        "Frame " + frames + ": " + tracked + " tracked" + (lost ? "" : " by projection"));

    follow(points, seen);
    picture.release();
    picture = view.image();
    boolean keyframe = frames++ % FRAMES_PER_KEYFRAME == 0;
    for (int row = 0; row < seen.length; row++) {
      if (seen[row] < 0 && keyframe) {
        seen[row] = nextLandmark++;
        landmarks.put(seen[row], new Landmark());
      }
      if (seen[row] >= 0) {
        observe(landmark(seen[row]), points[row], view.descriptors().row(row));
      }
    }
    if (keyframe) {
      addKeyframe(frame.withLandmarks(seen));
    }
  }

  /** The landmarks are the queries, with their predicted positions as keypoints. */
  private int matchByProjection(Features frame, int[] seen) {
    List<Integer> ids = new ArrayList<>(landmarks.keySet());
    Mat descriptors = new Mat();
    Core.vconcat(landmarks.values().stream().map(mark -> mark.descriptor).toList(), descriptors);
    Features projected = Mats.features(descriptors, new MatOfKeyPoint(projectedBy(motion)));
    List<Match> matches = map.match(projected, frame, BY_PROJECTION);
    matches.forEach(match -> seen[match.row()] = ids.get(match.query()));
    return matches.size();
  }

  /** With no prediction to trust, the frame is matched against all keyframes. */
  private int matchAnywhere(Features frame, int[] seen) {
    Arrays.fill(seen, -1);
    List<Match> matches = map.match(frame, ANYWHERE);
    matches.forEach(match -> seen[match.query()] = map.landmark(match.image(), match.row()));
    return matches.size();
  }

  /** Estimates the motion from the landmarks that were seen, and moves all of them by it. */
  private void follow(KeyPoint[] points, int[] seen) {
    List<Point> from = new ArrayList<>();
    List<Point> to = new ArrayList<>();
    for (int row = 0; row < seen.length; row++) {
      if (seen[row] >= 0) {
        from.add(landmark(seen[row]).point.pt);
        to.add(points[row].pt);
      }
    }
    Mat found =
        from.size() < 4
            ? new Mat()
            : Calib3d.findHomography(matrix(from), matrix(to), Calib3d.RANSAC, 3);
    motion = found.empty() ? Mat.eye(3, 3, CvType.CV_64F) : found;
    if (!found.empty()) {
      KeyPoint[] moved = projectedBy(motion);
      int next = 0;
      for (Landmark landmark : landmarks.values()) {
        landmark.point = moved[next++];
      }
    }
  }

  private KeyPoint[] projectedBy(Mat homography) {
    List<KeyPoint> points = landmarks.values().stream().map(mark -> mark.point).toList();
    MatOfPoint2f places = matrix(points.stream().map(point -> point.pt).toList());
    Core.perspectiveTransform(places, places, homography);
    Point[] moved = places.toArray();
    KeyPoint[] projected = new KeyPoint[moved.length];
    for (int i = 0; i < moved.length; i++) {
      KeyPoint point = points.get(i);
      projected[i] =
          new KeyPoint(
              (float) moved[i].x, (float) moved[i].y, point.size, point.angle, 0, point.octave);
    }
    return projected;
  }

  private void observe(Landmark landmark, KeyPoint point, Mat descriptor) {
    landmark.point = point;
    descriptor.copyTo(landmark.descriptor);
    landmark.track.add(0, point.pt);
    if (landmark.track.size() > 8) {
      landmark.track.remove(8);
    }
    if (landmark.track.size() >= 4) {
      MatOfPoint trail = new MatOfPoint(landmark.track.toArray(Point[]::new));
      Imgproc.polylines(picture, List.of(trail), false, new Scalar(0, 255, 255));
      Imgproc.circle(picture, point.pt, 2, new Scalar(0, 0, 255), Imgproc.FILLED);
    }
  }

  /** The oldest keyframe goes, and with it the landmarks that no other has seen. */
  private void addKeyframe(Features keyframe) {
    int newest = map.add(keyframe);
    if (newest >= KEYFRAMES_KEPT) {
      map.remove(newest - KEYFRAMES_KEPT);
      Set<Integer> kept = new HashSet<>();
      for (int image = newest - KEYFRAMES_KEPT + 1; image <= newest; image++) {
        for (int row = 0; row < map.imageRows(image); row++) {
          kept.add(map.landmark(image, row));
        }
      }
      landmarks.keySet().retainAll(kept);
    }
  }

  private Landmark landmark(int id) {
    return requireNonNull(landmarks.get(id));
  }

  private static MatOfPoint2f matrix(List<Point> points) {
    return new MatOfPoint2f(points.toArray(Point[]::new));
  }
}

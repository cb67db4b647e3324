package org.tiepoint.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint2f;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.opencv.TiepointMatcher;

/** What the pages with OpenCV leave to the reader. */
class GivenOpenCv {
  final Mat query = Photo.BOX.descriptors();
  final MatOfKeyPoint queryPoints = Photo.BOX.keypoints();
  final Mat train = Photo.SCENE.descriptors();
  final MatOfKeyPoint trainPoints = Photo.SCENE.keypoints();
  final TiepointMatcher matcher = TiepointMatcher.create();
  final MatOfPoint2f from;
  final MatOfPoint2f to;

  final Mat object = Photo.BOX.image();
  final Mat scene = Photo.SCENE.image();

  final Features keyframe = Photo.SCENE.features();
  final int[] ids = IntStream.range(0, train.rows()).toArray();
  final Features frame = Photo.BOX.features();
  final int count = 2;

  GivenOpenCv() {
    MatOfDMatch good = new MatOfDMatch();
    matcher.ratioMatch(query, train, good, 0.8f);
    from = Photo.BOX.points(good.toList().stream().mapToInt(match -> match.queryIdx));
    to = Photo.SCENE.points(good.toList().stream().mapToInt(match -> match.trainIdx));
  }

  Features load(int image) {
    return List.of(frame, keyframe).get(image);
  }

  void save(int first, int second, List<Match> matches) {
    requireSome(matches);
  }

  static void requireSome(List<Match> matches) {
    GivenCore.requireSome(matches);
  }

  static void requireSome(MatOfDMatch matches) {
    assertThat(matches.toList()).isNotEmpty();
  }
}

package org.tiepoint.opencv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withPrecision;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Core;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.KeyPoint;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDMatch;
import org.opencv.core.MatOfKeyPoint;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.features2d.BFMatcher;
import org.opencv.features2d.BOWImgDescriptorExtractor;
import org.opencv.features2d.DescriptorMatcher;
import org.opencv.features2d.Features2d;
import org.opencv.features2d.SIFT;
import org.tiepoint.match.Guide;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;

/** What is particular to {@code org.opencv}: its overloads, its outputs and its native callers. */
class DropInTest {
  private static final OpenCvAdapter ADAPTER = OpenCvAdapter.INSTANCE;

  static Stream<DescriptorMatcher> matchers() {
    return Stream.of(TiepointMatcher.create(), TiepointBFMatcher.create());
  }

  private static Mat random(int rows, int columns, int type, int bound) {
    Mat bytes = new Mat(rows, columns, CvType.CV_8U);
    Core.randu(bytes, 0, bound);
    bytes.convertTo(bytes, type);
    return bytes;
  }

  @ParameterizedTest
  @ValueSource(classes = {TiepointMatcher.class, TiepointBFMatcher.class})
  void noMethodIsLeftInherited(Class<?> type) {
    assertThat(type.getMethods())
        .filteredOn(
            method ->
                method.getDeclaringClass() != Object.class
                    && !method.getName().equals("__fromPtr__"))
        .hasSizeGreaterThan(29)
        .allMatch(method -> method.getDeclaringClass() == type || isHidden(type, method));
  }

  /** Reflection still lists a static method that is hidden by one with a narrower return type. */
  private static boolean isHidden(Class<?> type, Method inherited) {
    return Modifier.isStatic(inherited.getModifiers())
        && Stream.of(type.getDeclaredMethods())
            .anyMatch(
                own ->
                    own.getName().equals(inherited.getName())
                        && Arrays.equals(own.getParameterTypes(), inherited.getParameterTypes()));
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void everyOverloadAgreesWithOpenCv(DescriptorMatcher ours) throws ReflectiveOperationException {
    Core.setRNGSeed(1);
    Mat query = random(12, 16, CvType.CV_32F, 256);
    Mat train = random(30, 16, CvType.CV_32F, 256);
    Mat mask = random(12, 30, CvType.CV_8U, 2);
    DescriptorMatcher real = BFMatcher.create();
    List<Mat> added = List.of(random(30, 16, CvType.CV_32F, 256));
    ours.add(added);
    real.add(added);
    List<Method> overloads =
        Stream.of(DescriptorMatcher.class.getMethods())
            .filter(method -> method.getName().matches("match|knnMatch|radiusMatch"))
            .toList();
    assertThat(overloads).hasSize(16);
    for (Method method : overloads) {
      assertThat(call(method, ours, query, train, mask))
          .as(method.toString())
          .isNotEmpty()
          .isEqualTo(call(method, real, query, train, mask));
    }
  }

  private static List<List<Match>> call(
      Method method, DescriptorMatcher matcher, Mat query, Mat train, Mat mask)
      throws ReflectiveOperationException {
    MatOfDMatch single = new MatOfDMatch();
    List<MatOfDMatch> rows = new ArrayList<>();
    Class<?>[] types = method.getParameterTypes();
    int output = types[1] == Mat.class ? 2 : 1;
    Map<Class<?>, Object> later =
        Map.of(
            int.class,
            3,
            float.class,
            450f,
            boolean.class,
            false,
            Mat.class,
            mask,
            List.class,
            List.of(mask));
    Object[] arguments = new Object[types.length];
    Arrays.setAll(
        arguments,
        i ->
            i == 0
                ? query
                : i < output
                    ? train
                    : i > output ? later.get(types[i]) : types[i] == List.class ? rows : single);
    method.invoke(matcher, arguments);
    return (rows.isEmpty() ? List.of(single) : rows)
        .stream().map(OpenCvAdapter::matches).filter(row -> !row.isEmpty()).toList();
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void nullsAndFailuresLeaveTheOutputAlone(DescriptorMatcher matcher) {
    Mat rows = random(5, 8, CvType.CV_32F, 9);
    List<MatOfDMatch> out = new ArrayList<>(List.of(new MatOfDMatch()));
    matcher.add(null);
    assertThat(matcher.empty()).isTrue();
    assertThatThrownBy(() -> matcher.knnMatch(rows, rows, out, 0)).isInstanceOf(CvException.class);
    assertThatThrownBy(() -> matcher.knnMatch(rows, null, out, 1))
        .isInstanceOf(NullPointerException.class);
    assertThatThrownBy(() -> matcher.knnMatch(rows, rows, out, 1, null))
        .isInstanceOf(NullPointerException.class);
    assertThatThrownBy(() -> matcher.knnMatch(rows, rows, null, 1))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> matcher.match(rows, rows, (MatOfDMatch) null))
        .isInstanceOf(NullPointerException.class);
    assertThatThrownBy(
            () -> matcher.knnMatch(new Mat(new int[] {2, 2, 2}, CvType.CV_32F), rows, out, 1))
        .hasMessageContaining("dimensions");
    assertThatThrownBy(
            () -> matcher.knnMatch(rows, new Mat((1 << 24) + 1, 1, CvType.CV_8U), out, 1))
        .hasMessageContaining("2^24");
    assertThat(out).hasSize(1);
    assertThat(matcher.getDefaultName()).isEqualTo("my_object");
  }

  @Test
  void openCvDrawsAndFitsOurMatches() {
    MatOfKeyPoint boxPoints = new MatOfKeyPoint();
    MatOfKeyPoint scenePoints = new MatOfKeyPoint();
    Mat box = ADAPTER.describe("box.png", "sift", boxPoints);
    Mat scene = ADAPTER.describe("box_in_scene.png", "sift", scenePoints);
    TiepointMatcher matcher = TiepointMatcher.create();
    MatOfDMatch good = new MatOfDMatch();
    List<MatOfDMatch> pairs = new ArrayList<>();
    matcher.ratioMatch(box, scene, good, 0.8f);
    matcher.knnMatch(box, scene, pairs, 2);

    Mat left = OpenCvAdapter.read("box.png");
    Mat right = OpenCvAdapter.read("box_in_scene.png");
    Mat bare = new Mat();
    Mat lines = new Mat();
    Mat knnLines = new Mat();
    Scalar green = new Scalar(0, 255, 0);
    Features2d.drawMatches(
        left, boxPoints, right, scenePoints, new MatOfDMatch(), bare, green, green);
    Features2d.drawMatches(left, boxPoints, right, scenePoints, good, lines, green, green);
    Features2d.drawMatchesKnn(left, boxPoints, right, scenePoints, pairs, knnLines, green, green);
    assertThat(Core.norm(knnLines, bare)).isGreaterThan(Core.norm(lines, bare));
    assertThat(Core.norm(lines, bare)).isPositive();

    KeyPoint[] from = boxPoints.toArray();
    KeyPoint[] to = scenePoints.toArray();
    Mat inliers = new Mat();
    Mat homography =
        Calib3d.findHomography(
            new MatOfPoint2f(
                good.toList().stream().map(m -> from[m.queryIdx].pt).toArray(Point[]::new)),
            new MatOfPoint2f(
                good.toList().stream().map(m -> to[m.trainIdx].pt).toArray(Point[]::new)),
            Calib3d.RANSAC,
            3,
            inliers);
    assertThat(Core.countNonZero(inliers)).isGreaterThan(60);

    MatOfDMatch guided = new MatOfDMatch();
    matcher.match(
        Mats.rootSift(box),
        boxPoints,
        Mats.rootSift(scene),
        scenePoints,
        guided,
        MatchOptions.ratio(0.8f).guidedBy(Guide.homography(Mats.values(homography), 3)));
    assertThat(guided.rows()).isGreaterThan(Core.countNonZero(inliers));
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void theBagOfWordsExtractorGetsAWorkingMatcher(DescriptorMatcher matcher)
      throws ReflectiveOperationException {
    Optional<java.lang.reflect.Constructor<?>> constructor =
        Stream.of(BOWImgDescriptorExtractor.class.getConstructors())
            .filter(c -> c.getParameterCount() == 2)
            .findAny();
    assumeTrue(constructor.isPresent(), "this OpenCV has no such constructor");
    BOWImgDescriptorExtractor extractor =
        (BOWImgDescriptorExtractor) constructor.get().newInstance(SIFT.create(), matcher);
    MatOfKeyPoint keypoints = new MatOfKeyPoint();
    extractor.setVocabulary(ADAPTER.describe("box.png", "sift", keypoints).rowRange(0, 10));
    Mat histogram = new Mat();
    extractor.compute(OpenCvAdapter.read("box.png"), keypoints, histogram);
    assertThat(Core.sumElems(histogram).val[0]).isCloseTo(1, withPrecision(1e-4));
  }
}

package org.tiepoint.javacpp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withPrecision;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.DMatchVector;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.FileNode;
import org.bytedeco.opencv.opencv_core.FileStorage;
import org.bytedeco.opencv.opencv_core.GpuMat;
import org.bytedeco.opencv.opencv_core.GpuMatVector;
import org.bytedeco.opencv.opencv_core.KeyPoint;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_core.UMat;
import org.bytedeco.opencv.opencv_core.UMatVector;
import org.bytedeco.opencv.opencv_features2d.BFMatcher;
import org.bytedeco.opencv.opencv_features2d.BOWImgDescriptorExtractor;
import org.bytedeco.opencv.opencv_features2d.DescriptorMatcher;
import org.bytedeco.opencv.opencv_features2d.SIFT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.match.Guide;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;

/** What is particular to JavaCPP: its overloads, its pointers and its native callers. */
@SuppressWarnings("try")
class DropInTest {
  private static final JavaCppAdapter ADAPTER = JavaCppAdapter.INSTANCE;
  private static final List<Supplier<DescriptorMatcher>> FACTORIES =
      List.of(TiepointMatcher::create, TiepointBFMatcher::create);

  static Stream<DescriptorMatcher> matchers() {
    return FACTORIES.stream().map(Supplier::get);
  }

  private static Mat random(int rows, int columns, int type, int bound, long seed) {
    Random random = new Random(seed);
    float[] values = new float[rows * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) random.nextInt(bound);
    }
    Mat converted = new Mat();
    JavaCppBinding.INSTANCE.floatMatrix(rows, columns, values).convertTo(converted, type);
    return converted;
  }

  private static UMat device(Mat matrix) {
    UMat copy = new UMat();
    matrix.copyTo(copy);
    return copy;
  }

  @ParameterizedTest
  @ValueSource(classes = {TiepointMatcher.class, TiepointBFMatcher.class})
  void noMatcherMethodIsLeftInherited(Class<?> type) throws NoSuchMethodException {
    for (Method method : type.getSuperclass().getMethods()) {
      if (!method.getDeclaringClass().isAssignableFrom(Pointer.class)
          && !method.getName().matches("position|getPointer|asAlgorithm")) {
        assertThat(type.getMethod(method.getName(), method.getParameterTypes()).getDeclaringClass())
            .as(method.toString())
            .isEqualTo(type);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void everyOverloadAgreesWithOpenCvOrRefusesTheGpu(DescriptorMatcher ours)
      throws ReflectiveOperationException {
    Mat added = random(30, 16, Binding.CV_32F, 256, 1);
    DescriptorMatcher real = BFMatcher.create();
    ours.add(new UMatVector(device(added)));
    real.add(new MatVector(added));
    List<Method> overloads =
        Stream.of(DescriptorMatcher.class.getMethods())
            .filter(method -> method.getName().matches("match|knnMatch|radiusMatch"))
            .toList();
    assertThat(overloads).hasSize(54);
    for (Method method : overloads) {
      List<Class<?>> types = List.of(method.getParameterTypes());
      if (types.get(0) == GpuMat.class || types.contains(GpuMatVector.class)) {
        assertThatThrownBy(() -> call(method, ours)).cause().hasMessageContaining("GpuMat");
      } else {
        Class<?>[] onHost =
            types.stream()
                .map(t -> t == UMat.class ? Mat.class : t == UMatVector.class ? MatVector.class : t)
                .toArray(Class<?>[]::new);
        assertThat(call(method, ours))
            .as(method.toString())
            .isNotEmpty()
            .isEqualTo(call(DescriptorMatcher.class.getMethod(method.getName(), onHost), real));
      }
    }
  }

  private static List<List<Match>> call(Method method, DescriptorMatcher matcher)
      throws ReflectiveOperationException {
    Mat mask = random(12, 30, Binding.CV_8U, 2, 2);
    Iterator<Mat> matrices =
        List.of(
                random(12, 16, Binding.CV_32F, 256, 3),
                random(30, 16, Binding.CV_32F, 256, 4),
                mask)
            .iterator();
    DMatchVector single = new DMatchVector();
    DMatchVectorVector rows = new DMatchVectorVector();
    Map<Class<?>, Object> others =
        Map.of(
            int.class,
            3,
            float.class,
            450f,
            boolean.class,
            false,
            DMatchVector.class,
            single,
            DMatchVectorVector.class,
            rows,
            MatVector.class,
            new MatVector(mask),
            UMatVector.class,
            new UMatVector(device(mask)),
            GpuMatVector.class,
            new GpuMatVector(1),
            GpuMat.class,
            new GpuMat());
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : method.getParameterTypes()) {
      arguments.add(
          type == Mat.class
              ? matrices.next()
              : type == UMat.class ? device(matrices.next()) : others.get(type));
    }
    method.invoke(matcher, arguments.toArray());
    return (rows.empty() ? List.of(JavaCppAdapter.matches(single)) : JavaCppAdapter.rows(rows))
        .stream().filter(row -> !row.isEmpty()).toList();
  }

  /** These compile only while no overload makes a null ambiguous. */
  @Test
  void aNullMaskNeedsNoCast() {
    Mat rows = random(5, 8, Binding.CV_32F, 99, 1);
    List<DMatchVector> outs = Stream.generate(DMatchVector::new).limit(3).toList();
    TiepointMatcher.create().match(rows, rows, outs.get(0), null);
    TiepointBFMatcher.create().match(rows, rows, outs.get(1), null);
    TiepointMatcher.create().filteredMatch(rows, rows, outs.get(2), MatchOptions.nearest(), null);
    assertThat(outs).allMatch(out -> out.size() == 5);
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void theOutputIsAlwaysCleared(DescriptorMatcher matcher) {
    Mat rows = random(5, 8, Binding.CV_32F, 9, 1);
    DMatchVectorVector out = new DMatchVectorVector();
    matcher.knnMatch(rows, rows, out, 2);
    matcher.knnMatch(rows, rows, out, 1);
    assertThat(JavaCppAdapter.rows(out)).extracting(List::size).containsExactly(1, 1, 1, 1, 1);
    matcher.knnMatch(new Mat(), rows, out, 1);
    assertThat(out.size()).isZero();
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void nullAndClosedArgumentsLeaveTheOutputAlone(DescriptorMatcher matcher) {
    Mat rows = random(5, 8, Binding.CV_32F, 9, 1);
    Mat closed = rows.clone();
    closed.close();
    DMatchVector ended = new DMatchVector();
    ended.close();
    DMatchVectorVector out = new DMatchVectorVector(3);
    List<ThrowingCallable> calls =
        List.of(
            () -> matcher.knnMatch(rows, null, out, 1),
            () -> matcher.knnMatch((UMat) null, device(rows), out, 1),
            () -> matcher.knnMatch(closed, rows, out, 1),
            () -> matcher.knnMatch(rows, rows, out, 1, closed, false),
            () -> matcher.knnMatch(rows, rows, null, 1),
            () -> matcher.match(rows, rows, ended),
            () -> matcher.read((String) null),
            () -> matcher.read((FileNode) null),
            () -> matcher.write((FileStorage) null));
    calls.forEach(call -> assertThatThrownBy(call).isInstanceOf(NullPointerException.class));
    assertThatThrownBy(() -> matcher.write(new FileStorage())).hasMessageContaining("not open");
    assertThatThrownBy(
            () -> matcher.knnMatch(new Mat(3, new int[] {2, 2, 2}, Binding.CV_32F), rows, out, 1))
        .hasMessageContaining("dimensions");
    assertThat(out.size()).isEqualTo(3);
    matcher.knnMatch(device(rows), new UMat(), out, 1);
    assertThat(JavaCppAdapter.rows(out)).hasSize(5).allMatch(List::isEmpty);
  }

  @Test
  @SuppressWarnings("unchecked") // JavaCPP takes classes as generic varargs.
  void closeAndScopesEndAMatcher() {
    for (Supplier<DescriptorMatcher> factory : FACTORIES) {
      DescriptorMatcher closed = factory.get();
      assertThat(closed.isNull()).isFalse();
      closed.close();
      closed.close();
      DescriptorMatcher scoped;
      DescriptorMatcher retained;
      try (PointerScope scope = new PointerScope()) {
        scoped = factory.get();
        retained = factory.get().retainReference();
        assertThat(scoped.empty()).isTrue();
      }
      for (DescriptorMatcher ended : List.of(closed, scoped)) {
        assertThat(ended.isNull()).isTrue();
        assertThatThrownBy(ended::train)
            .isInstanceOf(NullPointerException.class)
            .hasMessageContaining("closed");
      }
      assertThat(retained.empty()).isTrue();
      retained.close();
      assertThat(retained.isNull()).isTrue();

      DescriptorMatcher attached = factory.get();
      DescriptorMatcher outer;
      try (PointerScope scope = new PointerScope()) {
        scope.attach(attached);
        try (PointerScope matsOnly = new PointerScope(Mat.class)) {
          outer = factory.get();
        }
        assertThat(outer.empty()).isTrue();
      }
      assertThat(List.of(attached, outer)).allMatch(ended -> ended.isNull());
    }
  }

  @ParameterizedTest
  @MethodSource("matchers")
  void theBagOfWordsExtractorGetsAWorkingMatcher(DescriptorMatcher matcher) {
    try (BOWImgDescriptorExtractor extractor =
        new BOWImgDescriptorExtractor(SIFT.create(), matcher)) {
      matcher.close();
      KeyPointVector keypoints = new KeyPointVector();
      extractor.setVocabulary(ADAPTER.describe("box.png", "sift", 999, keypoints).rowRange(0, 10));
      Mat histogram = new Mat();
      extractor.compute(JavaCppAdapter.read("box.png"), keypoints, histogram);
      assertThat(opencv_core.sumElems(histogram).get(0)).isCloseTo(1, withPrecision(1e-4));
    }
  }

  @Test
  void settingsPassThroughAnOpenFileStorage(@TempDir Path folder) {
    String file = folder.resolve("pipeline.yml").toString();
    TiepointMatcher source =
        TiepointMatcher.withIndex("kmeans-tree(branching=7,checks=99,metric=l1)");
    try (FileStorage storage = new FileStorage(file, FileStorage.WRITE)) {
      source.write(storage, "matcher");
    }
    TiepointMatcher target = TiepointMatcher.create();
    try (FileStorage storage = new FileStorage(file, FileStorage.READ)) {
      target.read(storage.get("matcher"));
      assertThatThrownBy(() -> target.read(storage.get("absent")))
          .hasMessageContaining("no matcher settings");
    }
    assertThat(target.core().spec()).isEqualTo(source.core().spec());
  }

  @Test
  void keypointsCrossWithTheirOctaves() {
    KeyPointVector points = new KeyPointVector();
    Mat box = ADAPTER.describe("box.png", "sift", 999, points);
    Keypoints copied = Mats.features(box, points).keypoints().orElseThrow();
    for (int i = 0; i < points.size(); i++) {
      KeyPoint point = points.get(i);
      assertThat(List.of(copied.x(i), copied.y(i), copied.angle(i)))
          .containsExactly(point.pt().x(), point.pt().y(), point.angle());
      assertThat(copied.octave(i)).isEqualTo((byte) point.octave()).isBetween(-1, 8);
    }
    DMatchVector out = new DMatchVector();
    double[] identity = Mats.values(Mat.eye(3, 3, Binding.CV_32F).asMat());
    TiepointMatcher.create()
        .match(
            box,
            points,
            box,
            points,
            out,
            MatchOptions.nearest().guidedBy(Guide.homography(identity, 1)));
    assertThat(JavaCppAdapter.matches(out))
        .hasSize(box.rows())
        .allMatch(match -> match.distance() == 0);
  }
}

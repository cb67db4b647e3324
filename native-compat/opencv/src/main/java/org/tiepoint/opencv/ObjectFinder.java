package org.tiepoint.opencv;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.opencv.core.Mat;
import org.tiepoint.compat.internal.find.FinderDelegate;
import org.tiepoint.find.FeatureSource;
import org.tiepoint.find.FindOptions;
import org.tiepoint.find.Finding;

/**
 * Finds an icon, a button or a flat object in screenshots and photographs. Features and templates
 * propose places, and pixels confirm them.
 *
 * <p>Images are grey, BGR or BGRA, of 8 or 16 bits. A mask is {@code CV_8U}, has the size of its
 * image, and is zero where pixels do not count. A finder copies the object and holds no native
 * memory. It is immutable and safe from any thread. Bad input raises {@code CvException}.
 */
public final class ObjectFinder {
  private final FinderDelegate<Mat> delegate;

  private ObjectFinder(
      Mat object, @Nullable Mat mask, FindOptions options, @Nullable FeatureSource<Mat> source) {
    delegate =
        OpenCvBinding.INSTANCE.guarded(
            () -> new FinderDelegate<>(OpenCvVision.INSTANCE, object, mask, options, source));
  }

  /** Prepares an object for any number of scenes. Its transparent pixels do not count. */
  public static ObjectFinder of(Mat object) {
    return of(object, FindOptions.defaults());
  }

  /** The same with options. */
  public static ObjectFinder of(Mat object, FindOptions options) {
    return of(object, null, options);
  }

  /** The same with a mask of the object. */
  public static ObjectFinder of(Mat object, @Nullable Mat mask, FindOptions options) {
    return new ObjectFinder(object, mask, options, null);
  }

  /** The same with your own detector, which every thread that finds will call. */
  public static ObjectFinder of(
      Mat object, @Nullable Mat mask, FindOptions options, FeatureSource<Mat> source) {
    return new ObjectFinder(object, mask, options, requireNonNull(source, "source"));
  }

  /** Every place of the object in a scene. */
  public Finding find(Mat scene) {
    return find(scene, null);
  }

  /** The same with a mask of the scene. */
  public Finding find(Mat scene, @Nullable Mat mask) {
    return OpenCvBinding.INSTANCE.guarded(() -> delegate.find(scene, mask));
  }
}

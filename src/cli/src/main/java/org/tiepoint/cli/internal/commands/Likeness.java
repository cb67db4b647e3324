package org.tiepoint.cli.internal.commands;

import java.nio.file.Path;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.MatScope;
import org.tiepoint.verify.Instance;

/**
 * Compares a small object's pixels with those of a place that its features found. "Sign in" shares
 * most features with "Sign out", so only pixels tell them apart. Patches are compared by
 * correlation, which light and contrast do not change.
 */
final class Likeness implements AutoCloseable {
  private static final double LEAST_CORRELATION = 0.8;

  /** The share of the object's contrast that may lie in patches that differ. */
  private static final double MOST_DIFFERING = 0.15;

  private static final Size PATCH = new Size(11, 11);

  /** This share of the shorter side, all round, may show whatever is behind the object. */
  private static final double RIM = 0.15;

  private final MatScope images = new MatScope();
  private final Mat object;
  private final Mat scene;

  Likeness(Path objectFile, Path sceneFile) {
    object = images.own(Images.readGray(objectFile));
    scene = images.own(Images.readGray(sceneFile));
  }

  boolean confirms(Instance instance) {
    try (MatScope scope = new MatScope()) {
      Mat matrix = scope.own(new Mat(3, 3, CvType.CV_64F));
      matrix.put(0, 0, instance.transform().matrix());
      Mat place = scope.empty();
      Imgproc.warpPerspective(
          scene,
          place,
          matrix,
          object.size(),
          Imgproc.INTER_LINEAR | Imgproc.WARP_INVERSE_MAP,
          Core.BORDER_REPLICATE,
          Scalar.all(0));
      // Blurred by a pixel of the image that has fewer of them.
      double scale =
          Math.sqrt(
              Imgproc.contourArea(scope.own(MatchPicture.polygon(instance.corners(), 1)))
                  / object.total());
      double blur = 1 / Math.max(0.25, Math.min(1, scale));
      Mat ours = inner(object, blur, scope);
      Mat theirs = inner(place, blur, scope);
      float[] contrast = covariances(ours, ours, scope);
      float[] theirContrast = covariances(theirs, theirs, scope);
      float[] shared = covariances(ours, theirs, scope);
      double all = 0;
      double differing = 0;
      for (int i = 0; i < contrast.length; i++) {
        all += contrast[i];
        boolean alike = shared[i] > LEAST_CORRELATION * Math.sqrt(contrast[i] * theirContrast[i]);
        differing += alike ? 0 : contrast[i];
      }
      return differing <= MOST_DIFFERING * all;
    }
  }

  private static Mat inner(Mat image, double blur, MatScope scope) {
    int rim = (int) (RIM * Math.min(image.cols(), image.rows()));
    Mat inner = scope.empty();
    scope
        .own(image.submat(new Rect(rim, rim, image.cols() - 2 * rim, image.rows() - 2 * rim)))
        .convertTo(inner, CvType.CV_32F);
    Imgproc.GaussianBlur(inner, inner, new Size(), blur);
    return inner;
  }

  /** Of the two images, in the patch round each pixel. */
  private static float[] covariances(Mat one, Mat other, MatScope scope) {
    Mat result = scope.empty();
    Core.subtract(
        mean(scope.own(one.mul(other)), scope),
        scope.own(mean(one, scope).mul(mean(other, scope))),
        result);
    float[] values = new float[(int) result.total()];
    result.get(0, 0, values);
    return values;
  }

  private static Mat mean(Mat image, MatScope scope) {
    Mat mean = scope.empty();
    Imgproc.blur(image, mean, PATCH);
    return mean;
  }

  @Override
  public void close() {
    images.close();
  }
}

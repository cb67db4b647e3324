package org.tiepoint.samples.opencv;

import java.nio.file.Path;
import java.util.List;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.opencv.features2d.SIFT;
import org.tiepoint.match.Features;
import org.tiepoint.opencv.TiepointMatcher;
import org.tiepoint.verify.Geometry;
import org.tiepoint.verify.Instance;
import org.tiepoint.verify.Verifier;

/** Finds a flat object in a scene, and draws object.png. Arguments: {@code [OBJECT [SCENE]]}. */
public final class FindObject {
  private FindObject() {}

  public static void main(String[] args) {
    TiepointMatcher.warmUp();
    OpenCV.loadLocally();
    Mat object =
        Pictures.read(args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES.resolve("box.png"));
    Mat scene =
        Pictures.read(
            args.length > 1 ? Path.of(args[1]) : Pictures.TEST_IMAGES.resolve("box_in_scene.png"));
    Features sought = View.of(object, SIFT.create()).features();
    Features seen = View.of(scene, SIFT.create()).features();

    Verifier verifier = TiepointMatcher.create().verifier();
    List<Instance> found =
        verifier.locate(sought, object.cols(), object.rows(), seen, Geometry.HOMOGRAPHY);

    System.out.println(found.size() + " found");
    for (Instance instance : found) {
      System.out.println(instance.inliers().size() + " inliers at " + instance.corners());
      Pictures.outline(scene, instance.corners());
    }
    Pictures.write("object.png", scene);
  }
}

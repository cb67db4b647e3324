package org.tiepoint.samples.opencv;

import java.nio.file.Path;
import nu.pattern.OpenCV;
import org.opencv.core.Mat;
import org.tiepoint.find.Finding;
import org.tiepoint.find.Place;
import org.tiepoint.opencv.ObjectFinder;

/** Finds an object in a scene, and draws object.png. Arguments: {@code [OBJECT [SCENE]]}. */
public final class FindObject {
  private FindObject() {}

  public static void main(String[] args) {
    OpenCV.loadLocally();
    Mat object =
        Pictures.readWithAlpha(
            args.length > 0 ? Path.of(args[0]) : Pictures.TEST_IMAGES.resolve("box.png"));
    Mat scene =
        Pictures.read(
            args.length > 1 ? Path.of(args[1]) : Pictures.TEST_IMAGES.resolve("box_in_scene.png"));

    Finding finding = ObjectFinder.of(object).find(scene);

    System.out.println(finding.places().size() + " found: " + finding.reason());
    for (Place place : finding.places()) {
      System.out.println(place + " and " + place.inliers().size() + " inliers");
      Pictures.outline(scene, place.corners());
    }
    Pictures.write("object.png", scene);
  }
}

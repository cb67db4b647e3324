package org.tiepoint.samples.opencv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.MatOfPoint;
import org.opencv.core.Point;
import org.opencv.core.Scalar;
import org.opencv.core.Size;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.verify.Corner;

/** Where the samples' images come from and go to. */
final class Pictures {
  static final Path TEST_IMAGES = Path.of(System.getProperty("tiepoint.root", "."), "test-images");

  private Pictures() {}

  /** The JPEG and PNG files of a folder, by name. */
  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> images =
          files.filter(file -> file.toString().matches("(?is).*\\.(jpe?g|png)")).sorted().toList();
      if (images.isEmpty()) {
        throw new IllegalArgumentException(folder + " holds no JPEG or PNG images");
      }
      return images;
    }
  }

  static Mat read(Path file) {
    Mat image = Imgcodecs.imread(file.toString());
    if (image.empty()) {
      throw new IllegalArgumentException("cannot read the image " + file);
    }
    return image;
  }

  /** Only this way of reading keeps transparency, but it ignores a photograph's orientation. */
  static Mat readWithAlpha(Path file) {
    Mat image = Imgcodecs.imread(file.toString(), Imgcodecs.IMREAD_UNCHANGED);
    return image.channels() == 4 ? image : read(file);
  }

  static void write(String file, Mat picture) {
    if (!Imgcodecs.imwrite(file, picture)) {
      throw new IllegalStateException("cannot write " + file);
    }
    System.out.println("Wrote " + file);
  }

  /** Shrinks an image whose longer side is above this many pixels. */
  static Mat shrunk(Mat image, int side) {
    double scale = Math.min(1, (double) side / Math.max(image.cols(), image.rows()));
    Imgproc.resize(image, image, new Size(), scale, scale, Imgproc.INTER_AREA);
    return image;
  }

  static void outline(Mat image, List<Corner> corners) {
    Point[] points = corners.stream().map(at -> new Point(at.x(), at.y())).toArray(Point[]::new);
    Imgproc.polylines(image, List.of(new MatOfPoint(points)), true, new Scalar(0, 220, 255), 3);
  }

  /** The images side by side, 240 pixels high. */
  static Mat row(List<Path> files) {
    List<Mat> tiles = files.stream().map(Pictures::read).toList();
    for (Mat tile : tiles) {
      Size size = new Size(Math.ceil(240.0 * tile.cols() / tile.rows()), 240);
      Imgproc.resize(tile, tile, size, 0, 0, Imgproc.INTER_AREA);
    }
    Mat row = new Mat();
    Core.hconcat(tiles, row);
    return row;
  }

  /** Stands in for a camera: views of a photograph, each further right and turned a little more. */
  static List<Mat> pan(int views, int pixels, double degrees) {
    Mat photo = shrunk(read(TEST_IMAGES.resolve("picosdeeuropa_by_Aitzol_Berasategi.jpg")), 1400);
    return IntStream.range(0, views)
        .mapToObj(
            i -> {
              Point centre = new Point(350 + i * pixels, 560);
              Mat warp = Imgproc.getRotationMatrix2D(centre, i * degrees, 1);
              warp.put(0, 2, warp.get(0, 2)[0] + 300 - centre.x);
              warp.put(1, 2, warp.get(1, 2)[0] + 225 - centre.y);
              Mat view = new Mat();
              Imgproc.warpAffine(photo, view, warp, new Size(600, 450));
              return view;
            })
        .toList();
  }
}

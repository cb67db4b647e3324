package org.tiepoint.cli.internal.images;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Scalar;
import org.opencv.imgcodecs.Imgcodecs;
import org.opencv.imgproc.Imgproc;
import org.tiepoint.cli.Pictures;
import org.tiepoint.cli.Run;
import org.tiepoint.cli.internal.images.Images.Orientation;

class ImagesTest {
  @TempDir Path folder;
  private final Mat patch = Pictures.patch();

  @BeforeEach
  void useEveryGrey() {
    Imgproc.equalizeHist(patch, patch);
  }

  @ParameterizedTest
  @CsvSource({
    "12-bit.png, 2, 1, 16, 0, 0",
    "12-bit colour.tif, 2, 3, 16, 0, 0",
    "thermal.tif, 2, 1, 4, 7500, 65535",
    "signed.tif, 3, 1, 3, -400, -32768",
    "whole.tif, 4, 1, 1000, 0, 0",
    "unit.tif, 5, 1, 0.003, 0, NaN",
    "heights.tif, 5, 1, 0.5, 300, -9999",
    "double.tif, 6, 1, 1e-6, -1e-4, -3e38"
  })
  void deepImagesKeepTheirContrast(
      String name, int depth, int channels, double gain, double offset, double noData) {
    Mat deep = patch.clone();
    if (channels == 3) {
      Imgproc.cvtColor(deep, deep, Imgproc.COLOR_GRAY2BGR);
    }
    deep.convertTo(deep, depth, gain, offset);
    deep.rowRange(0, 20).setTo(Scalar.all(noData));
    Path file = Pictures.save(folder.resolve(name), deep);
    Mat read = Images.readGray(file);
    assertThat(read.type()).isEqualTo(CvType.CV_8UC1);
    assertThat(difference(read.rowRange(20, 128), patch.rowRange(20, 128))).isLessThan(3);
    assertThat(Images.readColor(file).type()).isEqualTo(CvType.CV_8UC3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "planar",
        "bands",
        "infrared",
        "unsigned",
        "negative",
        "grey-alpha",
        "white-alpha",
        "big-turned",
        "full-unsigned",
        "signed-bands",
        "cmyk-alpha",
        "negative-floats",
        "planar-floats",
        "premultiplied",
        "palette"
      })
  void everyLayoutOfTiffShowsTheSame(String layout) {
    Mat plain = Imgcodecs.imread(Run.FIXTURES + "/tiff-plain.tif", Imgcodecs.IMREAD_GRAYSCALE);
    assertThat(difference(Images.readGray(Run.FIXTURES.resolve("tiff-" + layout + ".tif")), plain))
        .isLessThan(2);
  }

  @ParameterizedTest
  @CsvSource({"zstd, Zstandard", "half-floats, 16-bit floats in 1 band"})
  void aTiffThatNoLibraryReadsIsRefusedByName(String layout, String name) {
    assertThatThrownBy(() -> Images.readGray(Run.FIXTURES.resolve("tiff-" + layout + ".tif")))
        .hasMessageContaining(name);
  }

  @ParameterizedTest
  @CsvSource({"a.png, 0, 1", "a.png, 2, 257", "a.tif, 0, 1", "a.tif, 2, 257"})
  void coloursKeepTheirChannels(String name, int depth, int gain) {
    Mat colour = new Mat(), turned = new Mat(), deep = new Mat();
    Core.flip(patch, turned, 0);
    Core.merge(List.of(patch, turned, patch.t()), colour);
    colour.convertTo(deep, depth, gain);
    assertThat(difference(Images.readColor(Pictures.save(folder.resolve(name), deep)), colour))
        .isZero();
  }

  @Test
  void aFlawThatCostsNoPixelIsPassedOver() throws IOException {
    Path jpeg = Pictures.save(folder.resolve("a.jpg"), patch);
    Mat whole = Images.readGray(jpeg);
    byte[] bytes = Files.readAllBytes(jpeg);
    Files.write(jpeg, Arrays.copyOf(bytes, bytes.length - 2));
    assertThat(difference(Images.readGray(jpeg), whole)).as("no end marker").isZero();

    Path png = Pictures.save(folder.resolve("a.png"), patch);
    bytes = Files.readAllBytes(png);
    ByteArrayOutputStream commented = new ByteArrayOutputStream();
    commented.write(bytes, 0, 33);
    commented.writeBytes("\0\0\0\3tEXta\0bCRC?".getBytes(ISO_8859_1));
    commented.write(bytes, 33, bytes.length - 33);
    Files.write(png, commented.toByteArray());
    assertThat(difference(Images.readGray(png), patch)).as("a comment's checksum").isZero();
  }

  @Test
  void aJpegThatLacksPixelsIsNamedThoughItHasAnEndMarker() throws IOException {
    Path file = Pictures.save(folder.resolve("cut.jpg"), patch);
    byte[] half = Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2);
    ByteBuffer.wrap(half).putShort(half.length - 2, (short) 0xFFD9);
    Files.write(file, half);
    assertThatThrownBy(() -> Images.readGray(file)).hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @CsvSource({
    "150, 255, 0, 0",
    "150, 255, 200, 0",
    "255, 255, 0, 255",
    "0, 0, 0, 255",
    "255, 0, 0, 255"
  })
  void aMaskKeepsItsLeftHalf(int leftGrey, int leftAlpha, int rightGrey, int rightAlpha) {
    Mat mask = new Mat(8, 8, CvType.CV_8UC4, new Scalar(leftGrey, leftGrey, leftGrey, leftAlpha));
    mask.colRange(4, 8).setTo(new Scalar(rightGrey, rightGrey, rightGrey, rightAlpha));
    Mat read =
        Images.readMask(Pictures.save(folder.resolve("mask.png"), mask), Orientation.UPRIGHT);
    assertThat(Core.countNonZero(read.colRange(0, 4))).isEqualTo(32);
    assertThat(Core.countNonZero(read.colRange(4, 8))).isZero();
  }

  @Test
  void hotPixelsDoNotSetTheRange() {
    Mat deep = new Mat();
    patch.convertTo(deep, CvType.CV_16U, 4, 7500);
    for (int i = 0; i < 10; i++) {
      deep.put(i, i, 10_000 + 5000 * i);
    }
    assertThat(difference(read("hot.png", deep), patch)).isLessThan(3);
  }

  @Test
  void aFullRangeIsKept() {
    Mat deep = new Mat();
    patch.convertTo(deep, CvType.CV_16U, 257);
    assertThat(difference(read("full.png", deep), patch)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"black.png, 0", "white.png, 255", "black.webp, 0", "black.tif, 0"})
  void artworkIsLaidOnAGroundThatShowsIt(String name, int ink) {
    Mat flat = new Mat(patch.size(), CvType.CV_8U, Scalar.all(ink));
    Mat artwork = new Mat();
    Core.merge(List.of(flat, flat, flat, patch), artwork);
    Mat expected = patch.clone();
    if (ink == 0) {
      Core.bitwise_not(patch, expected);
    }
    assertThat(difference(read(name, artwork), expected)).isLessThan(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void orientationIsObeyedOrIgnoredInEveryFormat(int orientation) throws IOException {
    Mat stored = patch.rowRange(0, 80).clone();
    byte[] jpeg = Files.readAllBytes(Pictures.save(folder.resolve("plain.jpg"), stored));
    ByteArrayOutputStream tagged = new ByteArrayOutputStream();
    tagged.write(jpeg, 0, 2);
    tagged.writeBytes(
        HexFormat.of()
            .parseHex(
                "ffe100224578696600004d4d002a0000000800010112000300000001000%d000000000000"
                    .formatted(orientation)));
    tagged.write(jpeg, 2, jpeg.length - 2);
    Path turned = Files.write(folder.resolve("turned.jpg"), tagged.toByteArray());
    Mat upright = Imgcodecs.imread(turned.toString(), Imgcodecs.IMREAD_GRAYSCALE);
    for (Path file :
        List.of(
            turned,
            tiff(stored, orientation, ByteOrder.LITTLE_ENDIAN),
            tiff(stored, orientation, ByteOrder.BIG_ENDIAN))) {
      assertThat(difference(Images.readGray(file), upright)).isLessThan(4);
      assertThat(difference(Images.readGray(file, Orientation.STORED, n -> {}), stored))
          .isLessThan(4);
    }
  }

  private Path tiff(Mat image, int orientation, ByteOrder order) throws IOException {
    byte[] pixels = new byte[(int) image.total()];
    image.get(0, 0, pixels);
    int[][] tags = {
      {256, image.cols()},
      {257, image.rows()},
      {258, 8},
      {259, 1},
      {262, 1},
      {273, 8},
      {274, orientation},
      {277, 1},
      {278, image.rows()},
      {279, pixels.length}
    };
    ByteBuffer file = ByteBuffer.allocate(14 + pixels.length + 12 * tags.length).order(order);
    file.putChar(order == ByteOrder.BIG_ENDIAN ? '\u4d4d' : '\u4949').putChar((char) 42);
    file.putInt(8 + pixels.length).put(pixels).putChar((char) tags.length);
    for (int[] tag : tags) {
      file.putChar((char) tag[0]).putChar((char) 4).putInt(1).putInt(tag[1]);
    }
    return Files.write(folder.resolve(order + ".tif"), file.array());
  }

  @ParameterizedTest
  @CsvSource({
    "a.heic, ....ftypheic....mif1heic, a HEIC image",
    "a.jpg, ....ftypheic....mif1heic, a HEIC image",
    "a.avif, ....ftypmif1....mif1avif, an AVIF image",
    "a.png, GIF89a, a GIF image",
    "a.nef, II*, raw image",
    "a.jpg, <!DOCTYPE html>, a web page",
    "a.jpg, version https://git-lfs, Git LFS pointer",
    "a.tpm, TIEPOINT, a Tiepoint model",
    "a.csv, 1;2;3, .csv files are not read"
  })
  void soundFilesOfOtherKindsAreNamed(String name, String start, String kind) throws IOException {
    Path file = Files.writeString(folder.resolve(name), start, ISO_8859_1);
    assertThatThrownBy(() -> Images.readGray(file))
        .hasMessageContainingAll(name, kind)
        .hasMessageNotContaining("not an image");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpg", "tif", "webp", "bmp", "pgm"})
  void truncatedFilesAreNamed(String extension) throws IOException {
    Path file = Pictures.save(folder.resolve("cut." + extension), patch);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
    assertThatThrownBy(() -> Images.readGray(file)).hasMessageContainingAll("cut.", "cut short");
  }

  private Mat read(String name, Mat image) {
    return Images.readGray(Pictures.save(folder.resolve(name), image));
  }

  /** In grey levels, a pixel. */
  private static double difference(Mat a, Mat b) {
    assertThat(a.size()).isEqualTo(b.size());
    return Core.norm(a, b, Core.NORM_L1) / (double) a.total();
  }
}

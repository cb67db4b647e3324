package org.tiepoint.compat.internal.find;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.Binding;

/** Checks a binding's images, and copies them to the heap. */
final class PictureReader<M> {
  private static final int CV_16U = 2;
  private static final long MOST_PIXELS = 1 << 28;

  /** A scene's channels and pyramid take about this much at their peak. */
  private static final int BYTES_PER_PIXEL = 10;

  private final Vision<M> vision;

  PictureReader(Vision<M> vision) {
    this.vision = vision;
  }

  Picture object(M image, @Nullable M mask) {
    return read(image, mask, "the object", true);
  }

  /** Screen grabbers leave any value in a fourth channel, so a scene's is ignored. */
  Picture scene(M image, @Nullable M mask) {
    return read(image, mask, "the scene", false);
  }

  private Picture read(M image, @Nullable M mask, String name, boolean withAlpha) {
    Binding.Shape shape = vision.binding().shape(requireNonNull(image, name));
    int depth = shape.type() & 7;
    int step = (shape.type() >> 3) + 1;
    if (shape.isEmpty()) {
      throw new IllegalArgumentException(name + " is empty; was its file read?");
    } else if (shape.rows() < 0
        || (depth != Binding.CV_8U && depth != CV_16U)
        || step == 2
        || step > 4) {
      throw new IllegalArgumentException(
          name + " must be grey, BGR or BGRA, of CV_8U or CV_16U, but is " + shape);
    }
    long most = Math.min(MOST_PIXELS, Runtime.getRuntime().maxMemory() / BYTES_PER_PIXEL);
    if ((long) shape.rows() * shape.columns() > most) {
      throw new IllegalArgumentException(
          name
              + " is "
              + shape
              + ", but an image is limited to "
              + most
              + " pixels: 2^28, or one for every "
              + BYTES_PER_PIXEL
              + " bytes of heap");
    }
    Raster counted = mask == null ? null : mask(mask, shape, name);
    byte[] values = vision.bytes(image, depth == CV_16U ? 1 / 257.0 : 1);
    int width = shape.columns();
    int height = shape.rows();
    return new Picture(
        step == 1
            ? List.of(new Raster(width, height, values))
            : lumaAndChroma(values, step, width, height),
        step == 4 && withAlpha ? alpha(values, width, height) : null,
        counted);
  }

  /** An empty mask leaves nothing out, as in OpenCV. */
  private @Nullable Raster mask(M mask, Binding.Shape image, String name) {
    Binding.Shape shape = vision.binding().shape(mask);
    Binding.Shape wanted = new Binding.Shape(image.rows(), image.columns(), Binding.CV_8U);
    if (shape.isEmpty()) {
      return null;
    } else if (!shape.equals(wanted)) {
      throw new IllegalArgumentException(
          "the mask of " + name + " must be " + wanted + ", but is " + shape);
    }
    return unlessWhite(new Raster(shape.columns(), shape.rows(), vision.bytes(mask, 1)).atLeast(1));
  }

  /** JPEG's YCbCr, in which its losses fall mostly on the chroma. */
  private static List<Raster> lumaAndChroma(byte[] bgr, int step, int width, int height) {
    byte[] luma = new byte[width * height];
    byte[] blueness = new byte[luma.length];
    byte[] redness = new byte[luma.length];
    for (int i = 0; i < luma.length; i++) {
      int blue = bgr[step * i] & Raster.WHITE;
      int green = bgr[step * i + 1] & Raster.WHITE;
      int red = bgr[step * i + 2] & Raster.WHITE;
      int y = (1868 * blue + 9617 * green + 4899 * red + 8192) >> 14;
      luma[i] = (byte) y;
      blueness[i] = (byte) (Picture.NEUTRAL + (blue - y) * 144 / 256);
      redness[i] = (byte) (Picture.NEUTRAL + (red - y) * 182 / 256);
    }
    return List.of(
        new Raster(width, height, luma),
        new Raster(width, height, blueness),
        new Raster(width, height, redness));
  }

  private static @Nullable Raster alpha(byte[] bgra, int width, int height) {
    Raster alpha = new Raster(width, height);
    for (int i = 0; i < alpha.area(); i++) {
      alpha.values()[i] = bgra[4 * i + 3];
    }
    return unlessWhite(alpha);
  }

  private static @Nullable Raster unlessWhite(Raster raster) {
    return raster.countAtLeast(Raster.WHITE) == raster.area() ? null : raster;
  }
}

package org.tiepoint.cli.internal.inputs;

import java.io.IOException;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.console.Failures;
import org.tiepoint.cli.internal.console.WrongUsage;
import org.tiepoint.cli.internal.images.Images;
import org.tiepoint.cli.internal.images.Images.Orientation;
import org.tiepoint.cli.internal.images.Photo;
import org.tiepoint.internal.Internals;

/** Takes an image from its file to a detector, within the memory that all threads share. */
public final class ImageReader {
  private static final double MAX_PIXELS = 16e6;

  /** The heap may take 60% of memory, and detection takes this share beside it. */
  private static final double MEMORY_SHARE = 0.3;

  /** About the most that a photograph grows while it is decoded. */
  private static final int DECODED_PER_BYTE = 40;

  private final @Nullable Integer maxSize;
  private final int defaultSize;
  private final Orientation orientation;
  private final @Nullable MaskFiles masks;
  private final long memory = MemoryBudget.machine();
  private final MemoryBudget budget = new MemoryBudget((long) (MEMORY_SHARE * memory));

  /**
   * @param defaultSize the longest side where the options give none
   */
  public ImageReader(ImageOptions options, int defaultSize, Orientation orientation) {
    maxSize = options.maxSize;
    if (maxSize != null && maxSize < 1) {
      throw new WrongUsage("--max-size must be at least 1, but is " + maxSize);
    }
    this.defaultSize = defaultSize;
    this.orientation = orientation;
    masks = options.mask == null ? null : new MaskFiles(options.mask, options, orientation);
  }

  /**
   * Safe from any thread.
   *
   * @param bytesPerPixel the memory that the detector takes
   */
  public <T> T detect(
      Source source, Notices notices, int bytesPerPixel, Function<Photo, T> detector) {
    long decoded = DECODED_PER_BYTE * source.file().toFile().length();
    try (Photo photo = budget.spend(decoded, () -> open(source, notices))) {
      long needed = memoryFor(source, photo, bytesPerPixel);
      return budget.spend(needed, () -> detector.apply(photo));
    } catch (Exception e) {
      // OpenCV throws a plain Exception, undeclared, where C++'s own allocator fails.
      if (Failures.isOutOfNativeMemory(e)) {
        throw tooLarge(source, "there is not enough memory");
      }
      throw e;
    }
  }

  /** The bytes that detection needs. More than the machine has are refused. */
  long memoryFor(Source source, Photo photo, int bytesPerPixel) {
    long needed = photo.gray.total() * bytesPerPixel;
    if (needed > memory) {
      throw tooLarge(source, "it needs %.1f GB of %.1f".formatted(needed / 1e9, memory / 1e9));
    }
    return needed;
  }

  private Photo open(Source source, Notices notices) {
    Photo photo = new Photo(Images.readGray(source.file(), orientation, notices::add));
    try {
      mask(source, photo, notices);
      shrink(source, photo, notices);
      photo.raiseContrast();
      return photo;
    } catch (RuntimeException e) {
      photo.close();
      throw e;
    }
  }

  void mask(Source source, Photo photo, Notices notices) {
    if (masks != null) {
      masks.apply(source, photo, notices);
    }
  }

  /** What the sides of an image are multiplied by for detection, if that is under 1. */
  double factor(int width, int height) {
    double side = Math.max(width, height);
    return maxSize != null
        ? maxSize / side
        : Math.min(defaultSize / side, Math.sqrt(MAX_PIXELS / width / height));
  }

  void shrink(Source source, Photo photo, Notices notices) {
    double factor = factor(photo.width, photo.height);
    if (factor < 1) {
      photo.shrink(factor);
    }
    if (maxSize == null && (double) photo.width * photo.height > MAX_PIXELS) {
      String size = photo.width + " x " + photo.height;
      notices.addOnce(
          size,
          String.format(
              Locale.ROOT,
              "Shrunk %s, like any image of %s, to %d x %d for detection. Positions stay the"
                  + " original's; --max-size sets the size",
              source.file(),
              size,
              photo.gray.cols(),
              photo.gray.rows()));
    }
  }

  private static RuntimeException tooLarge(Source source, String reason) {
    return Internals.failure(
        "detect features in", source.file(), new IOException(reason + "; lower --max-size"));
  }

  /** Refuses a mask that has fitted none of the images read, which must be a mistake. */
  public void checkMaskUsed() {
    if (masks != null) {
      masks.checkUsed();
    }
  }
}

package org.tiepoint.cli.internal.inputs;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads images. */
public final class ImageOptions {
  @Option(
      names = "--max-size",
      paramLabel = "PIXELS",
      description =
          "Shrink larger images to this side for detection; positions stay the original's."
              + " Default: to 16 megapixels, or 3200 for pairs.")
  public @Nullable Integer maxSize;

  @Option(
      names = "--mask",
      paramLabel = "PATH",
      description =
          "Find no features where this image is black. In a folder of masks, that of a/b.jpg is"
              + " a/b.jpg.png.")
  @Nullable Path mask;

  /** Whether the mask is a model's, which need not fit any of the images at hand. */
  boolean maskIsInherited;

  /**
   * Set for images that are only looked up. A folder of masks has none for those, and a lost mask
   * does no harm.
   */
  public boolean forQueries;

  /** Takes the mask that a model was made with. */
  public void inheritMask(Path ofModel) {
    if (!forQueries || Files.isRegularFile(ofModel)) {
      mask = ofModel;
      maskIsInherited = true;
    }
  }

  /** The mask's file or folder, which is an input but no image to match. */
  public @Nullable Path mask() {
    return mask;
  }
}

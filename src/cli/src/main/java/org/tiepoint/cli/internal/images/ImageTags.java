package org.tiepoint.cli.internal.images;

import static java.util.Objects.requireNonNullElse;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Directory;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifImageDirectory;
import com.drew.metadata.exif.ExifThumbnailDirectory;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** The tags of a TIFF file's first page, or those in the EXIF block of another format. */
record ImageTags(Metadata all) {
  static final int AS_STORED = 1;

  /** A file whose tags cannot be read has none. Its decoder tells whether it is damaged. */
  static ImageTags of(byte[] content) {
    try {
      return new ImageTags(
          ImageMetadataReader.readMetadata(new ByteArrayInputStream(content), content.length));
    } catch (ImageProcessingException | IOException | RuntimeException e) {
      return new ImageTags(new Metadata());
    }
  }

  boolean areRead() {
    return all.getDirectoryCount() > 0;
  }

  /** Returns EXIF's number, from 1 to 8. */
  int orientation() {
    return first(ExifDirectoryBase.TAG_ORIENTATION, AS_STORED);
  }

  boolean hasMorePages() {
    return all.containsDirectoryOfType(ExifImageDirectory.class)
        || all.containsDirectoryOfType(ExifThumbnailDirectory.class);
  }

  int[] values(int tag) {
    Directory page = all.getFirstDirectoryOfType(ExifIFD0Directory.class);
    if (page == null) {
      return new int[0];
    }
    return page.getObject(tag) instanceof Number only
        ? new int[] {only.intValue()}
        : requireNonNullElse(page.getIntArray(tag), new int[0]);
  }

  int first(int tag, int otherwise) {
    int[] values = values(tag);
    return values.length == 0 ? otherwise : values[0];
  }
}

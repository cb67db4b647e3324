package org.tiepoint.spark;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.tiepoint.match.Features;
import org.tiepoint.spark.internal.PackedImage;

/** Images as rows of a Dataset: the input of every job. Parquet stores them as they are. */
public final class ImageRows {
  /** The columns of an image. docs/spark.md describes them. */
  public static final StructType SCHEMA = PackedImage.SCHEMA;

  private ImageRows() {}

  /** The row of an image: its id, its descriptors and any keypoints. A name is not kept. */
  public static Row of(long image, Features features) {
    return PackedImage.of(image, features).toRow();
  }

  /**
   * The features in a row that has the columns of {@link #SCHEMA}, in that order. The last, {@code
   * keypoints}, may be missing.
   */
  public static Features features(Row row) {
    return PackedImage.fromRow(row).features();
  }
}

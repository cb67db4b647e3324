package org.tiepoint.spark.internal;

import org.tiepoint.data.Descriptors;

/** What all rows of a job have in common. */
public record Shape(Descriptors.Type type, int width) {
  @Override
  public String toString() {
    return type + " descriptors of width " + width;
  }
}

/** A drop-in DescriptorMatcher for OpenCV's Java binding. */
module org.tiepoint.opencv {
  requires transitive org.tiepoint.core;
  requires transitive org.tiepoint.common;
  requires static org.jspecify;

  // The application brings one of these: OpenCV's or openpnp's jar, or bytedeco's.
  requires static opencv;
  requires static org.bytedeco.opencv;

  exports org.tiepoint.opencv;
}

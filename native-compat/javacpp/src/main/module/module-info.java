/** A drop-in DescriptorMatcher for the JavaCPP presets of OpenCV. */
module org.tiepoint.javacpp {
  requires transitive org.bytedeco.opencv;
  requires transitive org.tiepoint.core;
  requires jdk.unsupported;
  requires transitive org.tiepoint.common;
  requires static org.jspecify;

  exports org.tiepoint.javacpp;
}

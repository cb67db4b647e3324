/** Descriptor matching in pure Java. */
module org.tiepoint.core {
  requires hipparchus.core;
  requires hipparchus.optim;
  requires it.unimi.dsi.fastutil.core;
  requires static org.jspecify;

  exports org.tiepoint.data;
  exports org.tiepoint.index;
  exports org.tiepoint.match;
  exports org.tiepoint.model;
  exports org.tiepoint.tune;
  exports org.tiepoint.verify;
  exports org.tiepoint.internal to
      org.tiepoint.cli,
      org.tiepoint.common,
      org.tiepoint.javacpp,
      org.tiepoint.opencv,
      org.tiepoint.spark;
}

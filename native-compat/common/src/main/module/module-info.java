/** What the adapters share. Only the options and results of the finder are API. */
module org.tiepoint.common {
  requires java.xml;
  requires org.snakeyaml.engine.v2;
  requires transitive org.tiepoint.core;
  requires static org.jspecify;

  exports org.tiepoint.find;
  exports org.tiepoint.compat.internal to
      org.tiepoint.javacpp,
      org.tiepoint.opencv;
  exports org.tiepoint.compat.internal.find to
      org.tiepoint.javacpp,
      org.tiepoint.opencv;
  exports org.tiepoint.compat.internal.settings to
      org.tiepoint.javacpp;
  exports org.tiepoint.compat.internal.storage to
      org.tiepoint.cli,
      org.tiepoint.javacpp;
}

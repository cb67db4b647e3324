/** What the adapters share. None of it is API. */
module org.tiepoint.common {
  requires java.xml;
  requires org.snakeyaml.engine.v2;
  requires org.tiepoint.core;
  requires static org.jspecify;

  exports org.tiepoint.compat.internal to
      org.tiepoint.javacpp,
      org.tiepoint.opencv;
  exports org.tiepoint.compat.internal.settings to
      org.tiepoint.javacpp;
  exports org.tiepoint.compat.internal.storage to
      org.tiepoint.cli,
      org.tiepoint.javacpp;
}

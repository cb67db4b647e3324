module outside {
  requires org.tiepoint.javacpp;
}

module outside {
  requires opencv;
  requires org.tiepoint.opencv;
}

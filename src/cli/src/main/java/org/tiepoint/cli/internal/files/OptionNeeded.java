package org.tiepoint.cli.internal.files;

/** A file is sound, but an option must say how to read it. So it is never skipped as a bad one. */
final class OptionNeeded extends RuntimeException {
  private static final long serialVersionUID = 1;

  OptionNeeded(String message) {
    super(message);
  }
}

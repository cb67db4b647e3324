package org.tiepoint.cli.internal.console;

import java.util.regex.Pattern;

/** Makes users' text safe to print. */
public final class Text {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private Text() {}

  /** Turns control characters into spaces, so a name cannot break a table or steer a terminal. */
  public static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }
}

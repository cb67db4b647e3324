package org.tiepoint.cli.internal;

import nu.pattern.OpenCV;

/** OpenCV's native library, loaded only by the commands that touch images. */
public final class Natives {
  private static boolean loaded;

  private Natives() {}

  /** Call before making a {@code Mat}. {@link Images} and {@link Detector} do so themselves. */
  public static synchronized void load() {
    if (!loaded) {
      OpenCV.loadLocally();
      loaded = true;
    }
  }
}

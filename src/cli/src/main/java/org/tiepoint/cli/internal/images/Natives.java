package org.tiepoint.cli.internal.images;

import nu.pattern.OpenCV;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.tiepoint.cli.internal.console.Failures;

/** OpenCV's native library, loaded only by the commands that touch images. */
public final class Natives {
  private static boolean loaded;

  /** Kept, since the JVM tells the cause only at the first attempt. */
  private static @Nullable String failure;

  private Natives() {}

  /** Call before making a {@code Mat}. {@link Images} and {@link Detector} do so themselves. */
  public static synchronized void load() {
    if (!loaded && failure == null) {
      try {
        OpenCV.loadLocally();
        loaded = true;
      } catch (LinkageError e) {
        failure = Failures.rootCause(e);
      }
    }
    if (failure != null) {
      throw new IllegalStateException(
          "cannot unpack and load OpenCV's library in %s: %s; JAVA_OPTS=-Djava.io.tmpdir=FOLDER chooses another place"
              .formatted(System.getProperty("java.io.tmpdir"), failure));
    }
  }

  /** Loads the library, and limits its own threads. */
  public static void load(int threads) {
    load();
    Core.setNumThreads(threads);
  }
}

package org.tiepoint.cli.internal.console;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a failure by its cause. */
public final class Failures {
  /** As in "OpenCV(4.9.0) /src/alloc.cpp:73: error: (-4:Insufficient memory) ... in function". */
  private static final Pattern OPENCV =
      Pattern.compile("error: \\(-?\\d+:([^)]*)\\)\\s*(.*?)\\s*(in function|$)", Pattern.DOTALL);

  private Failures() {}

  public static String describe(Throwable failure) {
    String message = failure.getMessage();
    Throwable cause = failure.getCause();
    if (failure instanceof OutOfMemoryError) {
      return "out of memory (" + message + "); allow more, as in JAVA_OPTS=-Xmx8g";
    } else if (cause != null && (message == null || message.equals(cause.toString()))) {
      return describe(cause);
    } else if (message == null) {
      return failure.toString();
    } else if (failure instanceof LinkageError) {
      return "cannot load a library: " + message;
    } else if (isOutOfNativeMemory(failure)) {
      return "out of memory for an image; shrink it with --max-size";
    }
    Matcher opencv = OPENCV.matcher(message);
    return opencv.find() ? "OpenCV failed: " + opencv.group(1) + ": " + opencv.group(2) : message;
  }

  /** OpenCV's binding has no class for this. */
  public static boolean isOutOfNativeMemory(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    return message.contains("(-4:Insufficient memory)") || message.contains("std::bad_alloc");
  }

  /** The message of the failure that began it all. */
  public static String rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause != null
        ? rootCause(cause)
        : failure.getMessage() != null ? failure.getMessage() : failure.toString();
  }
}

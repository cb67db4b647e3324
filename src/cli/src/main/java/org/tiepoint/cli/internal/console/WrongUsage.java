package org.tiepoint.cli.internal.console;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Options that are wrong whatever the files hold. The command exits with 2. */
public final class WrongUsage extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public WrongUsage(String message) {
    super(message);
  }

  public WrongUsage(String message, Throwable cause) {
    super(message, cause);
  }

  /** Refuses a ratio that no test can have. One that was not given passes. */
  public static void checkRatio(String option, @Nullable Float ratio) {
    if (ratio != null && !(ratio > 0 && ratio <= 1)) {
      throw new WrongUsage(option + " must be above 0 and at most 1, but is " + ratio);
    }
  }

  /** Runs a step whose only input is options, so that what it refuses is wrong usage. */
  public static <T> T ifRefused(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException e) {
      throw new WrongUsage(Failures.describe(e), e);
    }
  }
}

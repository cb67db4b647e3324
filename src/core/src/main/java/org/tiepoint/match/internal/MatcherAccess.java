package org.tiepoint.match.internal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.internal.collection.ImageStore;

/** Lets models and adapters reach a matcher's images and threads without those being public API. */
public abstract class MatcherAccess {
  /** {@link Matcher} sets this as its class is initialised, and so before any matcher exists. */
  private static @Nullable MatcherAccess granted;

  public static void grant(MatcherAccess access) {
    granted = access;
  }

  public static ImageStore storeOf(Matcher matcher) {
    return requireNonNull(granted).store(matcher);
  }

  public static Workers workersOf(Matcher matcher) {
    return requireNonNull(granted).workers(matcher);
  }

  protected abstract ImageStore store(Matcher matcher);

  protected abstract Workers workers(Matcher matcher);
}

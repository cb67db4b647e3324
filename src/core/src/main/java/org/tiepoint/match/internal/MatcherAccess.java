package org.tiepoint.match.internal;

import static java.util.Objects.requireNonNull;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.ImageStore;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.internal.pairs.PairRunner;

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

  public static PairRunner pairRunnerOf(
      Matcher matcher, IntFunction<Features> images, MatchOptions options) {
    return requireNonNull(granted).pairRunner(matcher, images, options);
  }

  protected abstract PairRunner pairRunner(
      Matcher matcher, IntFunction<Features> images, MatchOptions options);

  protected abstract ImageStore store(Matcher matcher);

  protected abstract Workers workers(Matcher matcher);
}

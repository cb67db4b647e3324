package org.tiepoint.javacpp;

import java.util.Iterator;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.BFMatcher;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.MatcherDelegate;
import org.tiepoint.compat.internal.Norms;

/**
 * The real matcher under ours. Native callers such as {@code BOWImgDescriptorExtractor} never reach
 * a Java override, so they need one; it is exact and has the same norm.
 */
final class NativeTwin {
  /** JavaCPP frees the native matcher once this object is unreachable. */
  final BFMatcher pointer;

  private final MatcherDelegate<Mat> delegate;

  NativeTwin(MatcherDelegate<Mat> delegate) {
    this.delegate = delegate;
    pointer = BFMatcher.create(Norms.of(delegate.core().spec()), false);
  }

  /** Makes a matcher at the same address the owner, as if OpenCV's factory had returned it. */
  void handTo(Pointer matcher) {
    PointerScope scope = scopeFor(matcher);
    if (scope != null) {
      scope.attach(matcher);
      PointerScope first = scopeFor(pointer);
      if (first != null) {
        first.detach(pointer);
      }
    }
    Deallocators.move(pointer, matcher);
  }

  /** What does the work for the owner, for as long as that is open. */
  MatcherDelegate<Mat> delegateOf(Pointer owner) {
    if (owner.isNull()) {
      throw new NullPointerException("this matcher has been closed");
    }
    return delegate;
  }

  /** Drops the images once the owner is closed, and returns whether it is. */
  boolean released(boolean closed) {
    if (closed) {
      delegate.core().clear();
    }
    return closed;
  }

  /** The innermost scope that takes pointers of this class. */
  private static @Nullable PointerScope scopeFor(Pointer pointer) {
    Iterator<PointerScope> scopes = PointerScope.getScopeIterator();
    while (scopes != null && scopes.hasNext()) {
      PointerScope scope = scopes.next();
      Class<?>[] taken = scope.forClasses();
      if (taken == null || taken.length == 0) {
        return scope;
      }
      for (Class<?> type : taken) {
        if (type != null && type.isInstance(pointer)) {
          return scope;
        }
      }
    }
    return null;
  }
}

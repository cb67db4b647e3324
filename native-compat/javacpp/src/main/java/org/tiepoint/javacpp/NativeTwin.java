package org.tiepoint.javacpp;

import java.util.Iterator;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_features2d.BFMatcher;
import org.tiepoint.compat.internal.Contract;
import org.tiepoint.compat.internal.Norms;

/**
 * The real matcher under ours. Native callers such as {@code BOWImgDescriptorExtractor} never reach
 * a Java override, so they need one; it is exact and has the same norm.
 */
final class NativeTwin {
  private NativeTwin() {}

  /** Holds one reference and belongs to no scope. */
  @SuppressWarnings("try")
  static BFMatcher create(Contract<Mat> contract) {
    try (PointerScope own = new PointerScope()) {
      return BFMatcher.create(Norms.of(contract.core().spec()), false).retainReference();
    }
  }

  /** Hands that reference to the innermost scope that takes the matcher, as for any new pointer. */
  static void joinScope(Pointer matcher) {
    Iterator<PointerScope> scopes = PointerScope.getScopeIterator();
    while (scopes != null && scopes.hasNext()) {
      PointerScope scope = scopes.next();
      Class<?>[] taken = scope.forClasses();
      if (taken == null
          || taken.length == 0
          || Stream.of(taken).anyMatch(type -> type != null && type.isInstance(matcher))) {
        scope.attach(matcher);
        matcher.releaseReference();
        return;
      }
    }
  }
}

package org.tiepoint.javacpp;

import java.lang.reflect.Field;
import java.util.Iterator;
import java.util.Optional;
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
  /** JavaCPP frees the native matcher once this object is unreachable. */
  final BFMatcher pointer;

  NativeTwin(Contract<Mat> contract) {
    pointer = BFMatcher.create(Norms.of(contract.core().spec()), false);
  }

  /** Makes a matcher at the same address the owner, as if OpenCV's factory had returned it. */
  void handTo(Pointer matcher) {
    Optional<PointerScope> scope = scopeFor(matcher);
    if (scope.isPresent()) {
      scope.get().attach(matcher);
      scopeFor(pointer).ifPresent(first -> first.detach(pointer));
    }
    moveDeallocator(matcher);
  }

  /** The innermost scope that takes pointers of this class. */
  private static Optional<PointerScope> scopeFor(Pointer pointer) {
    Iterator<PointerScope> scopes = PointerScope.getScopeIterator();
    while (scopes != null && scopes.hasNext()) {
      PointerScope scope = scopes.next();
      Class<?>[] taken = scope.forClasses();
      if (taken == null
          || taken.length == 0
          || Stream.of(taken).anyMatch(type -> type != null && type.isInstance(pointer))) {
        return Optional.of(scope);
      }
    }
    return Optional.empty();
  }

  /**
   * Native code finds a matcher's shared pointer only in the factory's own deallocator. Given the
   * proxy that a copied pointer has, it would free the matcher a second time.
   */
  private void moveDeallocator(Pointer matcher) {
    try {
      Field deallocator = Pointer.class.getDeclaredField("deallocator");
      if (deallocator.trySetAccessible()) {
        deallocator.set(matcher, deallocator.get(pointer));
        deallocator.set(pointer, null);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of JavaCPP is not supported", e);
    }
  }
}

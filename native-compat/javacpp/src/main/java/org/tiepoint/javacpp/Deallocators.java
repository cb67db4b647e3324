package org.tiepoint.javacpp;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.bytedeco.javacpp.Pointer;

/**
 * Native code finds a matcher's shared pointer only in the deallocator that OpenCV's factory made.
 * Given the proxy that a copied pointer has, it would free the matcher a second time, and no Java
 * code runs in between that could refuse. JavaCPP has no call that moves a deallocator.
 */
final class Deallocators {
  private Deallocators() {}

  static void move(Pointer from, Pointer to) {
    try {
      Field deallocator = Pointer.class.getDeclaredField("deallocator");
      if (deallocator.trySetAccessible()) {
        deallocator.set(to, deallocator.get(from));
        deallocator.set(from, null);
      } else {
        moveInClosedModule(deallocator, from, to);
      }
    } catch (NoSuchFieldException | IllegalAccessException e) {
      throw new LinkageError("this version of JavaCPP is not supported", e);
    }
  }

  /** By reflection, as a JVM may lack Unsafe or deny its use. */
  private static void moveInClosedModule(Field deallocator, Pointer from, Pointer to) {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, deallocator);
      Method get = type.getMethod("getObject", Object.class, long.class);
      Method put = type.getMethod("putObject", Object.class, long.class, Object.class);
      put.invoke(unsafe, to, offset, get.invoke(unsafe, from, offset));
      put.invoke(unsafe, from, offset, null);
    } catch (ReflectiveOperationException e) {
      throw new RuntimeException(
          "on this JVM's module path, a Tiepoint matcher needs --add-opens"
              + " org.bytedeco.javacpp/org.bytedeco.javacpp=org.tiepoint.javacpp",
          e);
    }
  }
}

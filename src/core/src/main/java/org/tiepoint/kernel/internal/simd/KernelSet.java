package org.tiepoint.kernel.internal.simd;

import java.util.List;

/** Chooses the kernels, once. */
public final class KernelSet {
  public static final Kernels PLAIN = new PlainKernels();

  private static final String SETTING = System.getProperty("tiepoint.kernels", "auto");
  private static final boolean VECTOR = !SETTING.equals("plain") && hasVectorApi();

  public static final Kernels CHOSEN =
      !VECTOR ? PLAIN : SETTING.equals("vector") ? loadVector() : new WarmingKernels();

  private KernelSet() {}

  private static boolean hasVectorApi() {
    try {
      Class.forName("jdk.incubator.vector.VectorShape", false, null);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  static Kernels loadVector() {
    try {
      return Class.forName("org.tiepoint.kernel.internal.simd.VectorKernels")
          .asSubclass(Kernels.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the vector kernels are missing from this build", e);
    }
  }

  /** Not done while the class loads, where a refusal would surface as an obscure linkage error. */
  public static void checkSetting() {
    if (!List.of("auto", "plain", "vector").contains(SETTING)) {
      throw new IllegalArgumentException(
          "-Dtiepoint.kernels must be auto, plain or vector, but is '" + SETTING + "'");
    }
  }

  public static boolean isVector() {
    return VECTOR;
  }

  public static String describe() {
    if (VECTOR) {
      return "vector kernels";
    }
    return SETTING.equals("plain")
        ? "plain kernels, as set by -Dtiepoint.kernels"
        : "plain kernels, as the JVM lacks --add-modules jdk.incubator.vector";
  }
}

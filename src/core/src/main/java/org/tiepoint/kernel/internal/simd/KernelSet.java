package org.tiepoint.kernel.internal.simd;

import org.jspecify.annotations.Nullable;

/** Chooses the kernels, once. */
public final class KernelSet {
  public static final Kernels PLAIN = new PlainKernels();

  private static final String SETTING = System.getProperty("tiepoint.kernels", "auto");

  /** Why the vector kernels cannot serve, or null if they can. */
  private static final @Nullable String OBSTACLE = obstacle();

  public static final Kernels CHOSEN =
      OBSTACLE != null ? PLAIN : SETTING.equals("vector") ? loadVector() : WarmingKernels.create();

  private KernelSet() {}

  private static @Nullable String obstacle() {
    if (SETTING.equals("plain")) {
      return "set by -Dtiepoint.kernels";
    }
    try {
      Class.forName("jdk.incubator.vector.VectorShape", false, null);
    } catch (ClassNotFoundException e) {
      return "the JVM lacks --add-modules jdk.incubator.vector";
    }
    String mode = System.getProperty("java.vm.info", "");
    return !SETTING.equals("vector") && (mode.contains("interpreted") || mode.contains("client"))
        ? "the JVM runs without its optimising compiler, C2"
        : null;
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
    if (!SETTING.equals("auto") && !SETTING.equals("plain") && !SETTING.equals("vector")) {
      throw new IllegalArgumentException(
          "-Dtiepoint.kernels must be auto, plain or vector, but is '" + SETTING + "'");
    }
  }

  /** Whether vectors serve this routine now. Asking counts as using it. */
  static boolean isVector(Routine routine) {
    return OBSTACLE == null
        && (!(CHOSEN instanceof WarmingKernels warming) || warming.serving(routine) != PLAIN);
  }

  /** The kernels that serve at this moment, and why if they are plain. */
  public static String describe() {
    if (OBSTACLE != null) {
      return "plain kernels, as " + OBSTACLE;
    }
    return CHOSEN instanceof WarmingKernels warming ? warming.describe() : "vector kernels";
  }
}

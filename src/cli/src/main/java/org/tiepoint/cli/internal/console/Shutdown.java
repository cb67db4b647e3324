package org.tiepoint.cli.internal.console;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Makes Ctrl-C tidy. The JVM runs its hooks while the command still works, so whatever makes a
 * temporary file does so in a {@linkplain #guard guarded} step. The hook interrupts that step,
 * waits for it, lets no other begin, and only then cleans up.
 */
public final class Shutdown {
  /** Work on files. */
  public interface Step<E extends Exception> {
    void run() throws E;
  }

  private static final ReentrantLock STEPS = new ReentrantLock(true);
  private static final Set<Runnable> CLEAN_UPS = ConcurrentHashMap.newKeySet();
  private static volatile boolean begun;

  private Shutdown() {}

  /** Call once, on the thread that runs the command. */
  public static void install() {
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(command), "tiepoint-shutdown"));
  }

  @SuppressWarnings("LockNotBeforeTry") // It is held until the JVM is gone.
  private static void stop(Thread command) {
    begun = true;
    Progress.endLine();
    // What fails from here on does so because it is being stopped.
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    command.interrupt();
    STEPS.lock();
    CLEAN_UPS.forEach(Runnable::run);
  }

  public static boolean hasBegun() {
    return begun;
  }

  /** Runs a step to its end, its {@code finally} blocks included, or not at all. */
  public static <E extends Exception> void guard(Step<E> step) throws E {
    STEPS.lock();
    try {
      step.run();
    } finally {
      STEPS.unlock();
    }
  }

  public static void addCleanUp(Runnable cleanUp) {
    CLEAN_UPS.add(cleanUp);
  }

  public static void removeCleanUp(Runnable cleanUp) {
    CLEAN_UPS.remove(cleanUp);
  }
}

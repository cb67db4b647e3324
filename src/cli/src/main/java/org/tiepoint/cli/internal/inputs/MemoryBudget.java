package org.tiepoint.cli.internal.inputs;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Lets as many tasks run at once as fit so many bytes. A larger one runs alone. */
final class MemoryBudget {
  private static final int MEBIBYTE = 20;

  private final int total;
  private final Semaphore free;

  MemoryBudget(long bytes) {
    total = (int) Math.max(1, bytes >> MEBIBYTE);
    free = new Semaphore(total, true);
  }

  /** The memory of the machine or, in a container, its limit. */
  static long machine() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  <T> T spend(long bytes, Supplier<T> task) {
    int share = (int) Math.min(total, 1 + (bytes >> MEBIBYTE));
    free.acquireUninterruptibly(share);
    try {
      return task.get();
    } finally {
      free.release(share);
    }
  }
}

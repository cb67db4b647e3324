package org.tiepoint.data.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How loops share two cores with the compilers of a new JVM. */
class WorkersTest {
  private static final long HOUR = TimeUnit.HOURS.toNanos(1);

  @BeforeEach
  void keepTheJvmNew() {
    Workers.firstLoopTime = System.nanoTime() + HOUR;
  }

  @AfterEach
  void ageTheJvm() {
    Workers.firstLoopTime = System.nanoTime() - HOUR;
  }

  @Test
  void onlyTheDefaultOnTwoCoresWaits() {
    assertThat(Workers.forCores(2).hasHelpers()).isFalse();
    assertThat(Workers.forCores(2).interruptible().hasHelpers()).isFalse();
    assertThat(Workers.forCores(4).hasHelpers()).isTrue();
    assertThat(Workers.of(2).hasHelpers()).isTrue();
  }

  @Test
  @Timeout(60)
  void aLongLoopGetsItsHelperOnTheWay() {
    AtomicReferenceArray<Thread> ranOn = new AtomicReferenceArray<>(5);
    Phaser lastTwo = new Phaser(2);
    Workers.forCores(2)
        .each(
            ranOn.length(),
            task -> {
              assertThat(ranOn.getAndSet(task, Thread.currentThread())).isNull();
              if (task == 2) {
                ageTheJvm();
              } else if (task > 2) {
                meet(lastTwo);
              }
            });

    for (int task = 0; task <= 2; task++) {
      assertThat(ranOn.get(task)).isSameAs(Thread.currentThread());
    }
    assertThat(ranOn.get(3)).isNotNull().isNotSameAs(ranOn.get(4));
  }

  private static void meet(Phaser phaser) {
    try {
      phaser.awaitAdvanceInterruptibly(phaser.arrive());
    } catch (InterruptedException e) {
      throw new AssertionError("no other thread came", e);
    }
  }
}

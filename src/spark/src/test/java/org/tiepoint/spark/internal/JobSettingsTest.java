package org.tiepoint.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobSettingsTest {
  /** Spark takes fractions from 4.3 on. */
  @ParameterizedTest
  @CsvSource({"1, 8", "3, 2", "16, 1", "0.5, 8", "1e-9, 8", "1.5, 5", "2.0, 4"})
  void tasksFillTheCores(String cpusPerTask, int slots) {
    SparkConf conf = new SparkConf(false).set("spark.task.cpus", cpusPerTask);
    assertThat(JobSettings.slots(conf, 8)).isEqualTo(slots);
  }
}

package org.tiepoint.spark;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.manual.Fragment;
import org.tiepoint.manual.Programs;

/** Runs the Java of the manual's page on Spark. */
class ManualTest extends LocalSpark {
  @TestFactory
  Stream<DynamicTest> withSpark(@TempDir Path scratch) throws Exception {
    GivenSpark.folder = scratch.toString();
    return Programs.of(
        Fragment.all().stream()
            .filter(fragment -> fragment.page().equals(Fragment.SPARK_PAGE))
            .toList(),
        GivenSpark.class,
        List.of("org.apache.spark.api.java.function", "org.apache.spark.sql"),
        scratch);
  }
}

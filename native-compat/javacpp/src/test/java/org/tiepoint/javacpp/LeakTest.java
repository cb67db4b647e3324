package org.tiepoint.javacpp;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tiepoint.compat.Leaks;

@Tag("slow")
class LeakTest {
  @Test
  void nothingLeaksAndTheProgramExits(@TempDir Path folder) throws Exception {
    Leaks.assertNoneIn(JavaCppAdapter.class, folder);
  }
}

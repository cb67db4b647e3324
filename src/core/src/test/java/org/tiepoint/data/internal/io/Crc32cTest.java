package org.tiepoint.data.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class Crc32cTest {
  @Property(tries = 100, seed = "1")
  void theTableAgreesWithTheJdk(@ForAll byte[] bytes) {
    Checksum table = new Crc32c();
    table.update(7);
    table.reset();
    int half = bytes.length / 2;
    table.update(bytes, 0, half);
    table.update(bytes, half, bytes.length - half);
    Checksum jdk = new CRC32C();
    jdk.update(bytes);
    assertThat(table.getValue()).isEqualTo(jdk.getValue());
  }

  @Example
  void aJvmGetsItsOwn() {
    assertThat(Crc32c.fastest()).isInstanceOf(CRC32C.class);
  }
}

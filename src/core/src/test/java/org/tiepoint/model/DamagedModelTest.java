package org.tiepoint.model;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Matcher;
import org.tiepoint.testing.Models;
import org.tiepoint.testing.Samples;

/** Seeded fuzzing of the reader. {@code -Dfuzz.rounds=100000} searches longer. */
@ParameterizedClass
@MethodSource("models")
class DamagedModelTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 500);
  private static final int[] EDGES = {
    0, 1, -1, 2, 255, 65_536, 1 << 27, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x7F800000
  };

  private final Random random = new Random(1);
  private final Descriptors query;
  private final byte[] model;

  DamagedModelTest(String spec, Descriptors.Type type) {
    Samples samples = new Samples(type, 6, 1);
    model = Models.bytes(Models.varied(spec, samples, 24));
    query = samples.clustered(3);
  }

  /** Indexes with every kind of node, small enough that most bytes are structure. */
  static Stream<Arguments> models() {
    return Stream.of(
        Arguments.of("exact(metric=cosine)", Descriptors.Type.FLOAT),
        Arguments.of("auto(precision=1)", Descriptors.Type.BYTE),
        Arguments.of("ivf(cells=2,components=2)", Descriptors.Type.FLOAT),
        Arguments.of("ivf(cells=2,metric=hamming2)", Descriptors.Type.BITS),
        Arguments.of("ivf-pq(cells=2)", Descriptors.Type.BYTE),
        Arguments.of("kd-forest(trees=2,leaf=4,rotate=true)", Descriptors.Type.FLOAT),
        Arguments.of("kd-forest(trees=1,leaf=4)", Descriptors.Type.BYTE),
        Arguments.of("ps-forest(trees=2,leaf=4,depth=2)", Descriptors.Type.BYTE),
        Arguments.of("kmeans-tree(branching=3,leaf=4)", Descriptors.Type.FLOAT),
        Arguments.of("hc-forest(trees=2,branching=3,leaf=4)", Descriptors.Type.BITS),
        Arguments.of("hnsw(m=2,ef=4)", Descriptors.Type.BYTE),
        Arguments.of("lsh(tables=2,bits=3)", Descriptors.Type.BITS),
        Arguments.of("lsh(tables=2,bits=3)", Descriptors.Type.FLOAT));
  }

  private static void assertOneLineNaming(UncheckedIOException refusal, String cause) {
    String message = refusal.getMessage();
    assertTrue(
        message.contains(Models.NAME)
            && message.contains(cause)
            && message.length() < 400
            && message.chars().noneMatch(Character::isISOControl),
        message);
  }

  @Test
  void aTruncatedModelIsRefused() {
    for (int length = 0; length < model.length; length += 1 + random.nextInt(1 + length / 32)) {
      for (byte[] cut :
          new byte[][] {
            Arrays.copyOf(model, length), Arrays.copyOf(model, model.length - length - 1)
          }) {
        assertOneLineNaming(
            assertThrows(UncheckedIOException.class, () -> Models.read(cut)), "truncated");
      }
    }
  }

  @Test
  void aFlippedBitIsRefused() {
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = model.clone();
      int at = random.nextInt(model.length);
      damaged[at] = (byte) (damaged[at] ^ 1 << random.nextInt(Byte.SIZE));
      assertOneLineNaming(
          assertThrows(UncheckedIOException.class, () -> Models.read(damaged), "byte " + at),
          at < Long.BYTES ? "not a Tiepoint model" : "damaged");
    }
  }

  /** Such a model may give poor matches, but must not hang, exhaust the heap or break a search. */
  @Test
  void aChangeUnderAValidChecksumIsRefusedOrHarmless() {
    for (int round = 0; round < 2 * ROUNDS; round++) {
      ByteBuffer changed = ByteBuffer.wrap(model.clone()).order(ByteOrder.LITTLE_ENDIAN);
      int end = model.length - Integer.BYTES;
      int at = random.nextInt(end - 3);
      changed.putInt(
          at,
          random.nextBoolean()
              ? EDGES[random.nextInt(EDGES.length)]
              : changed.getInt(at) + random.nextInt(-8, 9));
      CRC32C checksum = new CRC32C();
      checksum.update(changed.array(), 0, end);
      changed.putInt(end, (int) checksum.getValue());
      try {
        use(Models.read(changed.array()));
      } catch (UncheckedIOException refusal) {
        assertOneLineNaming(refusal, "cannot read");
      } catch (RuntimeException | OutOfMemoryError e) {
        throw new AssertionError("with " + changed.getInt(at) + " at byte " + at, e);
      }
    }
  }

  private void use(Matcher matcher) {
    try {
      Samples.lists(matcher.knn(query, 2, null));
      Samples.lists(matcher.radius(query, 100, null));
      if (random.nextInt(8) == 0) {
        matcher.add(matcher.image(0).orElseThrow());
        Samples.lists(matcher.knn(query, 2, null));
      }
    } catch (IllegalArgumentException e) {
      // The change may have made a sound model of other descriptors.
      assertTrue(e.getMessage().contains("descriptors"), e::toString);
    }
  }
}

package org.tiepoint.cli.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tiepoint.cli.Run;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;

class DescriptorFilesTest {
  private static final String YAML =
      """
      %YAML:1.0
      ---
      d: !!opencv-matrix
         rows: 2
         cols: 2
         dt: f
         data: [ 1., -2.5e-01,
             .Inf, 200. ]
      """;
  private static final String XML =
      """
      <?xml version="1.0"?>
      <opencv_storage>
      <d type_id="opencv-matrix"><rows>2</rows><cols>2</cols><dt>f</dt>
        <data>
          1. -2.5e-01
          .Inf 200.</data></d>
      </opencv_storage>
      """;
  private static final String JSON =
      """
      {"d": {"type_id": "opencv-matrix", "rows": 2, "cols": 2, "dt": "f",
             "data": [1.0, -2.5e-01, ".Inf", 200.0]}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "<f4; False; 2, 2; 0000803f000000400000404000004843",
        ">f4; False; 2, 2; 3f800000400000004040000043480000",
        "<f2; False; 1, 2, 2; 003c00400042405a",
        "<f8; False; 2, 2; 000000000000f03f000000000000004000000000000008400000000000006940",
        "|u1; True; 2, 2; 010302c8",
        "<i2; False; 2L, 2L; 010002000300c800"
      })
  void npyInEveryLayout(String type, String order, String shape, String hex) throws IOException {
    Descriptors rows = read(npy(type, order, shape, hex));
    assertThat(rows.width()).isEqualTo(2);
    assertThat(rows.toFloats()).containsExactly(1, 2, 3, 200);
  }

  @Test
  void badNpy() throws IOException {
    refused(npy("<f4", "False", "2, 2", "00"), "needs 16 bytes");
    refused(npy("<f4", "False", "4,", "00"), "(rows, width)");
    refused(npy("|O", "False", "2, 2", "00"), "type is O");
    refused(npy("<f4", "False", "99999999999, 128", "00"), "limit");
    byte[] whole = Files.readAllBytes(npy("|u1", "False", "2, 2", "01020304"));
    for (int length = 0; length < whole.length; length++) {
      refused(Files.write(folder.resolve("cut.npy"), Arrays.copyOf(whole, length)), "cannot read");
    }
  }

  @Test
  void vecs() throws IOException {
    assertThat(read(hex("a.fvecs", "010000000000803f01000000000000c0")).toFloats())
        .containsExactly(1, -2);
    Path bytes = hex("a.bvecs", "0200000001c8");
    assertThat(read(bytes).toFloats()).containsExactly(1, 200);
    Descriptors bits = DescriptorFiles.read(bytes, ByteMeaning.BITS, null);
    assertThat(bits.type()).isEqualTo(Descriptors.Type.BITS);
    assertThat(bits.toBytes()).containsExactly(1, 200);
    refused(hex("b.bvecs", "0200000001c80200"), "cut short in row 2");
    refused(hex("b.bvecs", "0200000001c803000000010203"), "row 2 has width 3");
    refused(hex("b.fvecs", "ffffff7f"), "width must be");
  }

  @ParameterizedTest
  @ValueSource(strings = {YAML, XML, JSON})
  void openCvMatrices(String text) throws IOException {
    Path packed = folder.resolve("a.yml.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write(text.getBytes(UTF_8));
    }
    for (Path file : new Path[] {text(text), text("\uFEFF" + text.replace("\n", "\r\n")), packed}) {
      assertThat(read(file).toFloats()).containsExactly(1, -0.25f, Float.POSITIVE_INFINITY, 200);
    }
  }

  @Test
  void oneOfSeveralMatricesIsNamed() throws IOException {
    Path file = text(YAML + "more:\n   e: {rows: 1, cols: 2, dt: u, data: [7, 8]}\n");
    refused(file, "--matrix: [d, more/e]");
    assertThat(DescriptorFiles.read(file, ByteMeaning.BITS, "more/e").toBytes())
        .containsExactly(7, 8);
  }

  @Test
  void badMatrices() throws IOException {
    refused(text(YAML.replace("rows: 2", "rows: 3")), "3 x 2, but has 4 values");
    refused(text(YAML.replace("dt: f", "dt: u")), "-0.25");
    refused(text(YAML.replace("dt: f", "dt: \"3f\"")), "one channel");
    refused(text(XML.replace("200.", "200,5")), "'200,5'");
    refused(text("a: 1"), "no OpenCV matrix");
  }

  @ParameterizedTest
  @ValueSource(strings = {"sift.fvecs", "sift.bvecs", "sift.yml", "sift.xml.gz", "sift.json"})
  void filesOfOtherPrograms(String name) {
    Descriptors rows = read(Run.FIXTURES.resolve(name));
    assertThat(rows.rows()).isEqualTo(4);
    assertThat(rows.width()).isEqualTo(128);
    assertThat(rows.toFloats()).isEqualTo(read(Run.FIXTURES.resolve("sift.npy")).toFloats());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        %YAML:1.0
        ---
        k:
           - [ 1.5, 2., 3., -1., 0., 0, -1 ]
           - [ 4., 5.25, 3., -1., 0., 0, -1 ]
        """,
        "<?xml version=\"1.0\"?><opencv_storage><k><_>1.5 2. 3. -1. 0. 0 -1</_>"
            + "<_>4. 5.25 3. -1. 0. 0 -1</_></k></opencv_storage>",
        "k: {rows: 2, cols: 3, dt: f, data: [1.5, 2, 0, 4, 5.25, 0]}",
        "k: {rows: 3, cols: 2, dt: f, data: [1.5, 4, 2, 5.25, 0, 0]}"
      })
  void keypointsInOpenCvsFiles(String content) throws IOException {
    Keypoints points = DescriptorFiles.keypoints(text(content), 2);
    assertThat(new float[] {points.x(0), points.y(0), points.x(1), points.y(1)})
        .containsExactly(1.5f, 2, 4, 5.25f);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "keypoints: [[1.5, 2, 3, -1, 0, 0, -1], [4, 5.25, 3, -1, 0, 0, -1]]",
        "points: [[1.5, 2, 3, -1, 0, 0, -1], [4, 5.25, 3, -1, 0, 0, -1]]",
        "keypoints: [1.5, 2, 3, -1, 0, 0, -1, 4, 5.25, 3, -1, 0, 0, -1]",
        "kpts: {rows: 2, cols: 2, dt: f, data: [1.5, 2, 4, 5.25]}",
        "Keypoints: {rows: 2, cols: 1, dt: 2f, data: [1.5, 2, 4, 5.25]}"
      })
  void anOpenCvFileMayHoldKeypointsToo(String points) throws IOException {
    Path file = text(points + "\ndescriptors: {rows: 2, cols: 3, dt: f, data: [1, 2, 3, 4, 5, 6]}");
    Features read = new DescriptorFiles(null, null, null).read(file);
    assertThat(read.descriptors().toFloats()).containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(read.keypoints().orElseThrow().y(1)).isEqualTo(5.25f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2, 1, 2", "1, 2, 2", "2, 2, 1"})
  void keypointsMayHaveAnAxisOfOne(String shape) throws IOException {
    Keypoints points = DescriptorFiles.keypoints(npy("<i2", "False", shape, "0100020003000400"), 2);
    assertThat(new float[] {points.x(1), points.y(1)}).containsExactly(3, 4);
  }

  @ParameterizedTest
  @CsvSource({"|i1, ff807f00", "<i2, ff0080007f000000", "<i2, ffff80ff7f000000"})
  void bitsMayBeSavedInAnyIntegers(String type, String hex) throws IOException {
    Path file = npy(type, "False", "1, 4", hex);
    assertThat(DescriptorFiles.read(file, ByteMeaning.BITS, null).toBytes())
        .containsExactly(-1, -128, 127, 0);
    assertThatThrownBy(() -> DescriptorFiles.read(file, null, null))
        .hasMessageContaining("--bytes bits");
  }

  @Test
  void siftIsKnownByItsLengthInSignedBytesAndInColumns() throws IOException {
    Descriptors sift = read(Run.FIXTURES.resolve("sift.npy"));
    StringBuilder hex = new StringBuilder();
    for (float value : sift.toFloats()) {
      hex.append("%02x".formatted((int) value));
    }
    DescriptorFiles files = new DescriptorFiles(ByteMeaning.NUMBERS, null, null);
    assertThat(files.read(npy("|i1", "False", "4, 128", hex.toString())).descriptors().toFloats())
        .isEqualTo(sift.toFloats());
    assertThat(files.read(npy("|u1", "True", "128, 4", hex.toString())).descriptors().toFloats())
        .isEqualTo(sift.toFloats());
    assertThat(read(npy("|i1", "False", "1, 2", "ff02")).toFloats()).containsExactly(-1, 2);
  }

  @Test
  void badNpz() throws IOException {
    byte[] whole = Files.readAllBytes(Run.FIXTURES.resolve("second-columns.npz"));
    refused(Files.write(folder.resolve("cut.npz"), Arrays.copyOf(whole, 3000)), "cut short");
    refused(Files.write(folder.resolve("a.npy"), whole), "ZIP archive");
    whole[3000] ^= 1;
    refused(Files.write(folder.resolve("flipped.npz"), whole), "checksum");
  }

  @Test
  void partsOfBvecs() throws IOException {
    Vecs file = Vecs.bvecs(hex("a.bvecs", "02000000010202000000" + "03c8020000000506"));
    assertThat(file.byteAt(1, 1)).isEqualTo(200);
    assertThat(file.descriptors(Descriptors.Type.BYTE, 1, 2).toFloats())
        .containsExactly(3, 200, 5, 6);
  }

  private static Descriptors read(Path file) {
    return DescriptorFiles.read(file, ByteMeaning.NUMBERS, null);
  }

  private static void refused(Path file, String reason) {
    assertThatThrownBy(() -> read(file)).hasMessageContainingAll(file.toString(), reason);
  }

  private Path npy(String type, String order, String shape, String values) throws IOException {
    String header =
        "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n".formatted(type, order, shape);
    String start = "\223NUMPY\1\0" + (char) header.length() + "\0" + header;
    return hex("a.npy", HexFormat.of().formatHex(start.getBytes(ISO_8859_1)) + values);
  }

  private Path hex(String name, String content) throws IOException {
    return Files.write(folder.resolve(name), HexFormat.of().parseHex(content));
  }

  private Path text(String content) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "matrix", ".yml"), content);
  }
}

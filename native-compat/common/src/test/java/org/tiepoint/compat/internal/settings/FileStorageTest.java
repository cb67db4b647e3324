package org.tiepoint.compat.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileStorageTest {
  @TempDir Path folder;

  @Test
  void readsYamlMatricesAndAppendedDocuments() {
    JsonNode root =
        parse(
            """
            %YAML:1.0
            ---
            m: !!opencv-matrix
               dt: f
               data: [ 3., -1.5e+02,
                   300, .Inf, .Nan ]
            ...
            ---
            path: "a, b:c $1 \\\\'"
            """);
    assertThat(root.at("/m/data")).hasToString("[3.0,-150.0,300,\".Inf\",\".Nan\"]");
    assertThat(root.get("path").asText()).isEqualTo("a, b:c $1 \\'");
  }

  @Test
  void xmlLeavesStayWholeAndItemsBecomeArrays() {
    JsonNode root =
        parse(
            """
            <?xml version="1.0"?>
            <opencv_storage>
            <all><_ type_id="opencv-matrix"><rows>1</rows><data>1. 2.</data></_></all>
            </opencv_storage>
            """);
    assertThat(root)
        .hasToString(
            "{\"all\":[{\"type_id\":\"opencv-matrix\",\"rows\":\"1\",\"data\":\"1. 2.\"}]}");
  }

  @Test
  void readsMatricesBeyondTheParsersDefaultLimits() {
    int lines = 100_000;
    String yaml = "data: [\n" + "  1., 22., 133., 4., 55., 6., 77., 8.,\n".repeat(lines) + "  0 ]";
    assertThat(parse(yaml).get("data").size()).isEqualTo(8 * lines + 1);
    String values = "12. ".repeat(6_000_000);
    assertThat(parse("<s><data>" + values + "</data></s>").get("data").asText().length())
        .isEqualTo(values.length());
  }

  @Test
  void loadsNoExternalEntity() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "content");
    String xml = "<!DOCTYPE s [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><s><a>&e;</a></s>";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(xml))
        .withMessageContaining("entity");
  }

  @ParameterizedTest
  @ValueSource(strings = {"<a>", "{\"a\":", "a: [", "- "})
  void limitsNesting(String opening) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(opening.repeat(100_000)))
        .withMessageContaining("64 levels");
  }

  @Test
  void limitsSize() throws IOException {
    Path file = folder.resolve("huge.yml");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((1L << 30) + 1);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FileStorage.read(file))
        .withMessageContainingAll("huge.yml", "limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "hello", "[1]", "{", "<a>", "a: [1", "a: 1\na: 2", "{} 3"})
  void refusesWhatIsNoStorageFile(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(text))
        .withMessageStartingWith("cannot read test: ");
  }

  @Test
  void namesTheEncodingItNeeds() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FileStorage.parse("a: 1".getBytes(UTF_16), "test"))
        .withMessageContaining("UTF-8");
  }

  private static JsonNode parse(String text) {
    return FileStorage.parse(text.getBytes(UTF_8), "test");
  }
}

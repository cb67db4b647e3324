package org.tiepoint.compat.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileStorageTest {
  @TempDir Path folder;

  @Test
  void readsYamlMatricesAndAppendedDocuments() {
    Node root =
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
    assertThat(root.get("m").get("data").value())
        .isEqualTo(List.of(3.0, -150.0, 300, ".Inf", ".Nan"));
    assertThat(root.get("path").text()).isEqualTo("a, b:c $1 \\'");
  }

  @Test
  void xmlLeavesStayWholeAndItemsBecomeArrays() {
    Node root =
        parse(
            """
            <?xml version="1.0"?>
            <opencv_storage>
            <all><_ type_id="opencv-matrix"><rows>1</rows><data>1. 2.</data></_></all>
            </opencv_storage>
            """);
    assertThat(root.value()).hasToString("{all=[{type_id=opencv-matrix, rows=1, data=1. 2.}]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\n\t\"a\":\t[1.,2,],\n\t\"b\":\"x: //y\"\t\n}",
        "// a \"note\n/* and: {\n another */{\"a\"/**/:[1.0,/*,*/2],\"b\"\r\n:\"x: \\/\\/\\y\",}//",
        "{\"a\": [1e0, 2]} {\"b\": \"\\u0078: //y\"}",
        "a: [ +1., 0x2 ] # note\nb: 'x: //y'"
      })
  void readsWhatPeopleAndOpenCvAllowThemselves(String text) {
    assertThat(parse(text).value()).isEqualTo(Map.of("a", List.of(1.0, 2), "b", "x: //y"));
  }

  @Test
  void jsonStringsAndKeysMayHoldAnything() {
    String odd = "\u007f\u0085\u2028\ud83d\ude00 #' ".repeat(300);
    assertThat(parse("{\"" + odd + "\":\"" + odd + "\"}").value()).isEqualTo(Map.of(odd, odd));
  }

  @Test
  void aCharacterMayStraddleTheParsersBuffer() {
    for (String start : List.of("", "x")) {
      String text = start + "\ud83d\ude00".repeat(600_000);
      assertThat(parse("a: " + text).get("a").text().equals(text)).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yml", "json"})
  void stringsAreWrittenAsTheyAre(String extension) {
    Node tree = new Node(Map.of("a", List.of("\\\"'\n\t\u0001\u0085 é: #", "007", "null", "", 7)));
    Path file = folder.resolve("a." + extension);
    FileStorageWriter.write(file, tree);
    assertThat(FileStorage.read(file)).isEqualTo(tree);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a: 1\nb: 2\na: 3", "{\n/*\n*/\"a\": ]}", "<s>\n<a/>\n<a/></s>", "<s>\n\n</t>"})
  void errorsNameTheLine(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(text))
        .withMessageContaining("line 3: ");
  }

  @Test
  void readsMatricesBeyondTheParsersDefaultLimits() {
    int lines = 50_000;
    String yaml = "data: [\n" + ("1.5," + " ".repeat(66) + "\n").repeat(lines) + "  0 ]";
    assertThat(parse(yaml).get("data").items().size()).isEqualTo(lines + 1);
    String values = "12. ".repeat(1_000_000);
    assertThat(parse("<s><data>" + values + "</data></s>").get("data").text().length())
        .isEqualTo(values.length());
  }

  @Test
  void loadsNoExternalEntity() throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "content");
    String xml = "<!DOCTYPE s [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><s><a>&e;</a></s>";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(xml))
        .withMessageContaining("entity");
    assertThat(parse("<!DOCTYPE s SYSTEM '" + other.toUri() + "'><s><a>1</a></s>").value())
        .isEqualTo(Map.of("a", "1"));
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

  private static Node parse(String text) {
    return FileStorage.parse(text.getBytes(UTF_8), "test");
  }
}

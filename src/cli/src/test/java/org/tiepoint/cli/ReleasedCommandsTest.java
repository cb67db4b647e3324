package org.tiepoint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands, flags and JSON keys that scripts rely on are still there. */
public class ReleasedCommandsTest {
  private static final Map<String, CommandLine> COMMANDS = Main.withCommands().getSubcommands();

  private static List<String> released(String list) throws IOException {
    return Files.readAllLines(Run.ROOT.resolve("src/cli/src/test/released").resolve(list)).stream()
        .filter(line -> !line.startsWith("#"))
        .toList();
  }

  @Test
  void commandsAndFlags() throws IOException {
    Set<String> present = new TreeSet<>(COMMANDS.keySet());
    COMMANDS.forEach(
        (name, command) -> {
          for (OptionSpec option : command.getCommandSpec().options()) {
            for (String flag : option.names()) {
              present.add(name + " " + flag + (option.arity().max() > 0 ? " VALUE" : ""));
            }
          }
        });
    assertThat(released("flags.txt")).isNotEmpty().isSubsetOf(present);
  }

  @Test
  void jsonKeys(@TempDir Path folder) throws IOException {
    Path images = Files.createDirectory(folder.resolve("images"));
    Path a = Pictures.save(images.resolve("a.png"), Pictures.patch(90, 40, 100));
    Path b = Pictures.save(images.resolve("b.png"), Pictures.patch(100, 50, 100));
    Path model = folder.resolve("model.tpm");
    Path database = Files.copy(Run.FIXTURES.resolve("colmap.db"), folder.resolve("colmap.db"));
    for (List<?> words :
        List.of(
            List.of("match", a, b),
            List.of("index", images, "--out", model),
            List.of("query", model, a),
            List.of("pairs", images, "-o", folder.resolve("out")),
            List.of("colmap", database))) {
      assertKeys(words.get(0).toString(), Run.json(words.toArray()));
    }
  }

  /** The tests of tune and bench call this too, since those commands are slow to run twice. */
  public static void assertKeys(String command, JsonNode result) throws IOException {
    Set<String> present = new TreeSet<>();
    addKeys(command + " ", result, present);
    assertThat(released("json.txt"))
        .filteredOn(key -> key.startsWith(command + " "))
        .isNotEmpty()
        .isSubsetOf(present);
  }

  private static void addKeys(String path, JsonNode node, Set<String> keys) {
    keys.add(path + " " + node.getNodeType());
    if (node.isArray()) {
      node.forEach(element -> addKeys(path + "[]", element, keys));
    }
    node.properties().forEach(key -> addKeys(path + "." + key.getKey(), key.getValue(), keys));
  }

  @Test
  void sharedOptionsAreSpelledAlike() {
    List<CommandSpec> working = new ArrayList<>();
    COMMANDS.values().forEach(command -> working.add(command.getCommandSpec()));
    working.removeIf(command -> command.name().equals("help") || !command.subcommands().isEmpty());
    assertThat(working)
        .allSatisfy(
            command ->
                assertThat(command.optionsMap().keySet())
                    .as(command.name())
                    .contains("--threads", "--json"))
        .allSatisfy(
            command ->
                assertThat(command.optionsMap().containsKey("--max-size"))
                    .as("%s takes --max-size if it reads images", command.name())
                    .isEqualTo(!command.name().equals("colmap")))
        .allSatisfy(
            command ->
                assertThat(command.findOption("--out").names())
                    .as(command.name())
                    .containsExactly("-o", "--out", "--output"));
  }
}

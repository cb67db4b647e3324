package org.tiepoint.compat.internal.storage;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML 1.2 as events, so that no tag makes an object and no alias is expanded. */
final class YamlReader {
  /** The parser copies what it has seen of a scalar at each refill, so a long one needs few. */
  private static final int MAX_BUFFER = 1 << 20;

  private static final int MAX_NUMBER_LENGTH = 1000;

  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(?:\\d[\\d_]*+|(?=\\.\\d))(\\.[\\d_]*+)?([eE][-+]?\\d++)?");

  /** As in C, which OpenCV follows, a leading zero means octal. */
  private static final Pattern OTHER_BASE =
      Pattern.compile(
          "([-+]?)0_*+(?:x_*+(\\p{XDigit}[\\p{XDigit}_]*+)|b_*+([01][01_]*+)|([0-7][0-7_]*+))");

  /** Descriptors are mostly whole numbers below 256; sharing their boxes saves most of the tree. */
  private static final Object[] SMALL_INTS = IntStream.range(0, 256).boxed().toArray();

  private static final Object[] SMALL_DOUBLES =
      IntStream.range(0, 256).asDoubleStream().boxed().toArray();

  private final TreeBuilder tree = new TreeBuilder();
  private final Matcher decimal = DECIMAL.matcher("");
  private final Matcher otherBase = OTHER_BASE.matcher("");

  private YamlReader() {}

  static Node read(String yaml) throws IOException {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(Math.min(MAX_BUFFER, yaml.length() + 1))
            .build();
    YamlReader reader = new YamlReader();
    try {
      for (Event event : new Parse(settings).parseReader(leavingRoom(yaml))) {
        reader.accept(event);
      }
    } catch (MarkedYamlEngineException e) {
      throw new IOException(line(e.getProblemMark()) + e.getProblem(), e);
    } catch (YamlEngineException e) {
      throw new IOException(e.getMessage(), e);
    }
    return reader.tree.root();
  }

  /** The parser overruns a full buffer that ends in half a surrogate pair, so none is filled. */
  private static Reader leavingRoom(String text) {
    return new StringReader(text) {
      @Override
      public int read(char[] into, int at, int room) throws IOException {
        return super.read(into, at, room > 1 ? room - 1 : room);
      }
    };
  }

  private static String line(Optional<Mark> mark) {
    return mark.map(at -> "line " + (at.getLine() + 1) + ": ").orElse("");
  }

  private void accept(Event event) throws IOException {
    try {
      switch (event.getEventId()) {
        case MappingStart -> tree.start(true);
        case SequenceStart -> tree.start(false);
        case MappingEnd, SequenceEnd -> tree.end();
        case Scalar -> scalar(((ScalarEvent) event).getValue(), ((ScalarEvent) event).isPlain());
        case Alias -> scalar(((AliasEvent) event).getAlias().getValue(), false);
        default -> {}
      }
    } catch (IOException e) {
      throw new IOException(line(event.getStartMark()) + e.getMessage(), e);
    }
  }

  private void scalar(String text, boolean isPlain) throws IOException {
    if (tree.wantsKey()) {
      tree.key(text);
    } else {
      tree.scalar(isPlain ? resolve(text) : text);
    }
  }

  private @Nullable Object resolve(String text) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      return text;
    } else if (otherBase.reset(text).matches()) {
      int group = otherBase.start(2) >= 0 ? 2 : otherBase.start(3) >= 0 ? 3 : 4;
      String digits = otherBase.group(1) + otherBase.group(group).replace("_", "");
      return number(
          new BigInteger(digits, group == 2 ? 16 : group == 3 ? 2 : 8).doubleValue(), true);
    } else if (decimal.reset(text).matches()) {
      boolean isWhole = decimal.start(1) < 0 && decimal.start(2) < 0;
      return number(Double.parseDouble(text.replace("_", "")), isWhole);
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> null;
      case "True", "TRUE" -> "true";
      case "False", "FALSE" -> "false";
      default -> text;
    };
  }

  private static Object number(double value, boolean isWhole) {
    boolean small = value >= 0 && value < SMALL_INTS.length && value == (int) value;
    if (isWhole && value == (int) value) {
      return small ? SMALL_INTS[(int) value] : Integer.valueOf((int) value);
    }
    return small ? SMALL_DOUBLES[(int) value] : Double.valueOf(value);
  }
}

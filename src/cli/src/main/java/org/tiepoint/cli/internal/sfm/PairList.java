package org.tiepoint.cli.internal.sfm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.ImagePair;

/**
 * COLMAP's list of pairs: two image names a line. Names may hold spaces and commas, so a line is
 * cut at the one place that leaves a known name on either side.
 */
final class PairList {
  private static final int MAX_BYTES = 128 << 20;
  private static final int MAX_LINE = 4096;
  private static final int SKIPPED = -1;
  private static final Pattern SEPARATOR = Pattern.compile("[\\h,;]+");
  private static final Pattern MARGIN = Pattern.compile("^[\\h\\uFEFF]+|(?<![\\h,;])[\\h,;]+$");
  private static final Pattern QUOTED = Pattern.compile("\"(.*)\"");

  /** Retrieval tools write a similarity or an overlap after the names. */
  private static final Pattern SCORE =
      Pattern.compile(
          "(?<![\\h,;])[\\h,;]+\"?[-+]?(\\d++([.,]\\d*+)?|\\.\\d++)([eE][-+]?\\d++)?%?\"?$");

  private final Map<String, Integer> numbers = new HashMap<>();

  private PairList(List<String> names, List<String> skipped) {
    skipped.forEach(name -> numbers.put(name, SKIPPED));
    for (int image = 0; image < names.size(); image++) {
      numbers.put(names.get(image), image);
      numbers.putIfAbsent(composed(names.get(image)), image);
    }
  }

  /** Each pair once, leaving out those of an image with itself or with a skipped image. */
  static List<ImagePair> read(Path file, List<String> names, List<String> skipped) {
    PairList list = new PairList(names, skipped);
    Set<ImagePair> pairs = new LinkedHashSet<>();
    boolean empty = true;
    Iterator<String> lines = text(file).lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String place = file + ", line " + number + ": ";
      String line = lines.next();
      if (line.length() > MAX_LINE) {
        throw new IllegalArgumentException(place + "over the limit of " + MAX_LINE + " characters");
      }
      line = MARGIN.matcher(line).replaceAll("");
      List<ImagePair> readings = list.readings(line);
      if (readings.isEmpty()) {
        readings = list.readings(SCORE.matcher(line).replaceFirst(""));
      }
      if (readings.isEmpty() && (line.isEmpty() || line.startsWith("#"))) {
        continue;
      } else if (readings.size() != 1) {
        throw new IllegalArgumentException(
            place
                + (readings.isEmpty()
                    ? list.whyUnread(line, names)
                    : "'" + line + "' can be read as several pairs; put each name in quotes"));
      }
      empty = false;
      ImagePair pair = readings.get(0);
      if (pair.query() != pair.train()
          && pair.query() != SKIPPED
          && pair.train() != SKIPPED
          && !pairs.contains(new ImagePair(pair.train(), pair.query()))) {
        pairs.add(pair);
      }
    }
    if (empty) {
      throw new IllegalArgumentException(file + " lists no pairs; write two image names a line");
    }
    return List.copyOf(pairs);
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      // A pipe has no size, so what is read is bounded too.
      byte[] bytes = Files.size(file) > MAX_BYTES ? null : in.readNBytes(MAX_BYTES + 1);
      if (bytes == null || bytes.length > MAX_BYTES) {
        throw new IllegalArgumentException(file + " is over the limit of 128 MiB for a pair list");
      }
      String text = new String(bytes, UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new IllegalArgumentException(file + " is not UTF-8 text; save it as UTF-8");
      }
      return text;
    } catch (IOException e) {
      throw Internals.failure("read", file, e);
    }
  }

  private List<ImagePair> readings(String line) {
    List<ImagePair> readings = new ArrayList<>();
    for (MatchResult gap : SEPARATOR.matcher(line).results().toList()) {
      Integer first = numbers.get(name(line.substring(0, gap.start())));
      Integer second = numbers.get(name(line.substring(gap.end())));
      if (first != null && second != null) {
        readings.add(new ImagePair(first, second));
      }
    }
    return readings;
  }

  /** Undoes the quotes of a spreadsheet and the backslashes of Windows. */
  private String name(String field) {
    if (numbers.containsKey(field)) {
      return field;
    }
    java.util.regex.Matcher quoted = QUOTED.matcher(field);
    return quoted.matches()
        ? name(requireNonNull(quoted.group(1)).replace("\"\"", "\""))
        : composed(field.replace('\\', '/'));
  }

  /** macOS may store an accent apart from its letter, where a keyboard types them as one. */
  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private String whyUnread(String line, List<String> names) {
    List<String> fields = SEPARATOR.splitAsStream(line).map(this::name).toList();
    String problem =
        fields.size() == 2 || (fields.size() == 3 && SCORE.matcher(line).find())
            ? "there is no image '" + fields.get(numbers.containsKey(fields.get(0)) ? 1 : 0) + "'"
            : "'" + line + "' is not the names of two images";
    return problem
        + ". Write two names a line in UTF-8, and start any other line with #."
        + (names.isEmpty() ? "" : " One name is '" + names.get(0) + "'");
  }

  /** Refuses names that COLMAP's reader would cut in two or take for a comment. */
  static void checkWritable(List<String> names) {
    for (String name : names) {
      if (name.contains(" ") || name.startsWith("#") || name.lines().count() != 1) {
        throw new IllegalArgumentException(
            "COLMAP cannot read the name '"
                + name
                + "' in a pair list; leave out --write-list, as its geometric_verifier needs none");
      }
    }
  }

  static void write(Path file, List<String> names, Iterable<ImagePair> pairs) {
    Shutdown.guard(
        () ->
            Internals.write(
                file,
                stream -> {
                  Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
                  for (ImagePair pair : pairs) {
                    out.write(names.get(pair.query()) + " " + names.get(pair.train()) + "\n");
                  }
                  out.flush();
                }));
  }
}

package org.tiepoint.compat.internal.storage;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites OpenCV's YAML and JSON as YAML 1.2, line for line. */
final class Dialects {
  private static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?";
  private static final String COMMENT = "//[^\\r\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)";
  private static final String GAP = "(?:\\s++|" + COMMENT + ")*+";

  /** A quoted string, or a key with no space after its colon. */
  private static final Pattern YAML =
      Pattern.compile(STRING + "|(?<=[\\s\\{,])[A-Za-z_]\\w*+(:)(?=\\S)");

  /** A string, marked if it is a key; a comment; the end of one of several documents; and so on. */
  private static final Pattern JSON =
      Pattern.compile(STRING + "(?=(" + GAP + ":)?)|" + COMMENT + "|\\}(?=" + GAP + "\\{)|[:\\t]");

  /** An escape, or a character that YAML takes only as one. */
  private static final Pattern IN_JSON_STRING = Pattern.compile("\\\\.|[^ -~]");

  private Dialects() {}

  /**
   * Turns the {@code %YAML:1.0} line into a comment, spaces out {@code key:value} and drops the
   * backslash before an apostrophe.
   */
  static String fromYaml(String text) {
    return replace(
        YAML,
        text.replaceFirst("(?m)^%YAML", "#"),
        found ->
            found.group(1) != null
                ? found.group() + " "
                : found.group().replaceAll("(\\\\\\\\)|\\\\(?=')", "$1"));
  }

  /**
   * Blanks tabs and comments. A key gets YAML's {@code ?}, without which it would have to be short
   * and on the line of its colon.
   */
  static String fromJson(String text) {
    return replace(
        JSON,
        text,
        found ->
            switch (found.group().charAt(0)) {
              case '"' ->
                  (found.group(1) == null ? "" : "? ")
                      + replace(IN_JSON_STRING, found.group(), Dialects::escape);
              case '}' -> "}\n--- ";
              case ':' -> ": ";
              default -> found.group().replaceAll("[^\\r\\n]+", " ");
            });
  }

  /** A backslash before any other character than JSON's own stands for that character. */
  private static String escape(MatchResult found) {
    String text = found.group();
    if (text.charAt(0) == '\\' && "\"\\bfnrtu".indexOf(text.charAt(1)) >= 0) {
      return text;
    }
    return String.format(Locale.ROOT, "\\U%08x", text.codePointBefore(text.length()));
  }

  /** Android 8 has no {@code replaceAll} that takes a function. */
  private static String replace(Pattern pattern, String text, Function<MatchResult, String> with) {
    StringBuilder replaced = new StringBuilder(text.length());
    Matcher found = pattern.matcher(text);
    int end = 0;
    while (found.find()) {
      replaced.append(text, end, found.start()).append(with.apply(found));
      end = found.end();
    }
    return replaced.append(text, end, text.length()).toString();
  }
}

package org.tiepoint.index.internal;

import java.math.BigDecimal;
import java.util.List;
import org.tiepoint.index.IndexSpec;

/**
 * One setting of an index family.
 *
 * @param choices names for the values 0, 1, ...; empty for a number
 * @param grid the values that the tuner starts from; empty for a setting that it leaves alone
 */
public record Param(
    String key,
    double fallback,
    double min,
    double max,
    Kind kind,
    List<String> choices,
    List<Integer> grid) {
  /** Which numbers are valid. */
  public enum Kind {
    REAL,
    WHOLE,
    WHOLE_OR_UNLIMITED
  }

  public static final int UNLIMITED = -1;

  public static Param whole(String key, int fallback, int min, int max) {
    return new Param(key, fallback, min, max, Kind.WHOLE, List.of(), List.of());
  }

  public static Param real(String key, double fallback, double min, double max) {
    return new Param(key, fallback, min, max, Kind.REAL, List.of(), List.of());
  }

  /** A search effort, where -1 makes the search exact. */
  public static Param effort(String key, int fallback, int max) {
    return new Param(key, fallback, 1, max, Kind.WHOLE_OR_UNLIMITED, List.of(), List.of());
  }

  /** The first choice is the default. */
  public static Param choice(String key, String... choices) {
    return new Param(key, 0, 0, choices.length - 1, Kind.WHOLE, List.of(choices), List.of());
  }

  public Param tunedOver(Integer... values) {
    return new Param(key, fallback, min, max, kind, choices, List.of(values));
  }

  public double of(IndexSpec spec) {
    return spec.get(key);
  }

  public int intOf(IndexSpec spec) {
    return (int) of(spec);
  }

  public boolean isSet(IndexSpec spec) {
    return spec.has(key);
  }

  /** Sets the valid value nearest to the one given, with three digits if it is not whole. */
  public IndexSpec set(IndexSpec spec, double value) {
    double near = kind == Kind.REAL ? Math.ceil(value * 1000 - 1e-6) / 1000 : Math.rint(value);
    return spec.with(key, Math.max(min, Math.min(max, near)));
  }

  public double checked(double value) {
    boolean unlimited = kind == Kind.WHOLE_OR_UNLIMITED;
    if ((value >= min && value <= max && (kind == Kind.REAL || value == Math.rint(value)))
        || (unlimited && value == UNLIMITED)) {
      return value;
    }
    throw new IllegalArgumentException(
        key
            + " must be a "
            + (kind == Kind.REAL ? "number" : "whole number")
            + " from "
            + format(min)
            + " to "
            + format(max)
            + (unlimited ? ", or -1 for unlimited" : "")
            + ", but is "
            + format(value));
  }

  public double parse(String text) {
    if (!choices.isEmpty()) {
      if (!choices.contains(text)) {
        throw new IllegalArgumentException(
            key + " must be one of " + choices + ", but is '" + text + "'");
      }
      return choices.indexOf(text);
    }
    try {
      return text.equals("unlimited") ? UNLIMITED : new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(key + " must be a number, but is '" + text + "'", e);
    }
  }

  public String print(double value) {
    return choices.isEmpty() ? format(value) : choices.get((int) value);
  }

  public static String format(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : Double.toString(value);
  }
}

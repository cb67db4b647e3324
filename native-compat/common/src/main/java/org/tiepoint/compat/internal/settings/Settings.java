package org.tiepoint.compat.internal.settings;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.tiepoint.index.IndexSpec;

/**
 * What a settings file says of a matcher.
 *
 * @param unknown parameters that mean nothing to Tiepoint, kept to be written back
 */
public record Settings(IndexSpec spec, boolean crossCheck, List<Parameter> unknown) {
  public Settings {
    requireNonNull(spec, "spec");
    unknown = List.copyOf(unknown);
  }

  public static Settings of(IndexSpec spec, boolean crossCheck) {
    return new Settings(spec, crossCheck, List.of());
  }
}

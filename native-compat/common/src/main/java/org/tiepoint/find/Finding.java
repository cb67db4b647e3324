package org.tiepoint.find;

import java.util.List;
import java.util.Optional;

/**
 * The places of an object in a scene, or why there are none.
 *
 * @param places best score first
 * @param nearest where there are no places, the one that came nearest, if any was proposed
 * @param reason the outcome in words, which may change
 */
public record Finding(List<Place> places, Optional<Place> nearest, String reason) {
  /** Whether there is a place. */
  public boolean found() {
    return !places.isEmpty();
  }
}

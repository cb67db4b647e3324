package org.tiepoint.collection.internal;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.tune.Tuning;

/**
 * What {@code auto} found on a collection.
 *
 * @param rows how many rows there were
 * @param kind no rows, but of the type and width that it was found on; null if that is not known
 */
public record Tuned(Tuning tuning, int rows, @Nullable Rows kind) {
  boolean suits(Rows other) {
    return kind != null && kind.type() == other.type() && kind.width() == other.width();
  }
}

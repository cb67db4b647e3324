package org.tiepoint.compat.internal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.tiepoint.data.Descriptors;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Matcher;

/** The matrices of one call, as descriptors. Two large ones are read side by side. */
final class Operands<M> implements Internals.Loop {
  private static final int ROWS_PER_THREAD = 1500;

  private final Binding<M> binding;
  private final M queryMatrix;
  private final @Nullable M trainMatrix;
  private @Nullable Descriptors query;
  private @Nullable Descriptors train;

  private Operands(Binding<M> binding, M queryMatrix, @Nullable M trainMatrix) {
    this.binding = binding;
    this.queryMatrix = requireNonNull(queryMatrix, "the query");
    this.trainMatrix = trainMatrix;
  }

  static <M> Operands<M> read(Binding<M> binding, M query, @Nullable M train, Matcher matcher) {
    Operands<M> operands = new Operands<>(binding, query, train);
    if (train != null && isLarge(binding.shape(query)) && isLarge(binding.shape(train))) {
      Internals.share(matcher, 2, 1, operands);
    }
    return operands;
  }

  /** Bytes are merely copied, which is too quick to share. */
  private static boolean isLarge(Binding.Shape shape) {
    return shape.type() == Binding.CV_32F && shape.rows() >= ROWS_PER_THREAD && !shape.isEmpty();
  }

  @Override
  public void run(int from, int to) {
    if (from == 0) {
      query();
    }
    if (to == 2) {
      train();
    }
  }

  Descriptors query() {
    if (query == null) {
      query = Matrices.descriptors(binding, queryMatrix, "the query");
    }
    return query;
  }

  /** Read late unless it is large, as OpenCV does not look at it for an empty query. */
  Descriptors train() {
    if (train == null) {
      train = Matrices.descriptors(binding, requireNonNull(trainMatrix), "the train image");
    }
    return train;
  }
}

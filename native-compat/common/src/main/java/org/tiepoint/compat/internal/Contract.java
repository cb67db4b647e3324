package org.tiepoint.compat.internal;

import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tiepoint.compat.internal.settings.Parameter;
import org.tiepoint.compat.internal.settings.Settings;
import org.tiepoint.compat.internal.settings.SettingsFile;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.Metric;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.PairFilter;
import org.tiepoint.model.Model;
import org.tiepoint.tune.Tuning;

/**
 * OpenCV's {@code DescriptorMatcher} over core's {@link Matcher}, for either binding. A null train
 * matrix stands for the added images. Results are complete before any output is touched.
 */
public final class Contract<M> {
  /** What OpenCV's matchers give as their default name, and nest a saved file under. */
  public static final String DEFAULT_NAME = "my_object";

  private final Binding<M> binding;
  private final Matcher matcher;
  private final boolean alwaysExact;
  private volatile boolean crossCheck;

  /** OpenCV accepts any norm code and refuses it only when matching. */
  private volatile @Nullable Integer unknownNorm;

  /** Those of the files read, which are only written back. */
  private volatile List<Parameter> unknownParameters = List.of();

  private Contract(Binding<M> binding, Matcher matcher, boolean alwaysExact) {
    this.binding = binding;
    this.matcher = matcher;
    this.alwaysExact = alwaysExact;
  }

  public static <M> Contract<M> of(Binding<M> binding, Supplier<IndexSpec> spec) {
    return binding.guarded(() -> new Contract<>(binding, Matcher.create(spec.get()), false));
  }

  public static <M> Contract<M> load(Binding<M> binding, Path model) {
    return binding.guarded(
        () -> {
          Matcher matcher = Model.loadModel(model);
          for (int rows : Internals.imageRows(matcher)) {
            Matrices.checkRows(binding, rows, "an image in " + model);
          }
          return new Contract<>(binding, matcher, false);
        });
  }

  public static <M> Contract<M> bruteForce(Binding<M> binding, int norm, boolean crossCheck) {
    Metric metric = Norms.metric(norm);
    Contract<M> contract =
        binding.guarded(
            () ->
                new Contract<>(
                    binding,
                    Matcher.create(Norms.exact(metric == null ? Metric.L2 : metric)),
                    true));
    contract.crossCheck = crossCheck;
    contract.unknownNorm = metric == null ? Integer.valueOf(norm) : null;
    return contract;
  }

  public static <M> Contract<M> bruteForce(Binding<M> binding, @Nullable String name) {
    return binding.guarded(
        () -> new Contract<>(binding, Matcher.create(Norms.exactLike(Norms.spec(name))), true));
  }

  public Matcher core() {
    return matcher;
  }

  public synchronized Contract<M> copy(boolean withoutImages) {
    Contract<M> copy = new Contract<>(binding, matcher.copy(), alwaysExact);
    copy.crossCheck = crossCheck;
    copy.unknownNorm = unknownNorm;
    copy.unknownParameters = unknownParameters;
    if (withoutImages) {
      copy.matcher.clear();
    }
    return copy;
  }

  public void run(Consumer<Matcher> call) {
    binding.run(() -> call.accept(matcher));
  }

  public void add(List<M> images) {
    binding.run(
        () -> {
          if ((long) matcher.imageCount() + images.size() > binding.maxIndexCount()) {
            throw new IllegalArgumentException(
                "a matcher is limited to " + binding.maxIndexCount() + " images");
          }
          List<Features> features = new ArrayList<>();
          try {
            for (M image : images) {
              features.add(
                  Features.of(
                      Matrices.descriptors(
                          binding, image, "image " + (matcher.imageCount() + features.size()))));
            }
          } finally {
            // The list may own the native memory of its matrices.
            Reference.reachabilityFence(images);
          }
          matcher.addAll(features);
        });
  }

  /** A removed image leaves an empty matrix, so that positions stay image numbers. */
  public List<M> trainDescriptors() {
    List<M> matrices = new ArrayList<>();
    for (Descriptors image : Internals.imageDescriptors(matcher)) {
      matrices.add(Matrices.matrix(binding, image));
    }
    return matrices;
  }

  public boolean isEmpty() {
    return matcher.imageCount() == 0;
  }

  public String explain(@Nullable M query, @Nullable M train) {
    return binding.guarded(
        () ->
            query == null || train == null
                ? matcher.explain()
                : matcher.explain(
                    Matrices.descriptors(binding, query, "the query"),
                    Matrices.descriptors(binding, train, "the train image")));
  }

  private interface Search {
    MatchTable run(Descriptors query, @Nullable Descriptors train, @Nullable PairFilter filter);
  }

  public MatchTable knn(M query, @Nullable M train, int k, List<M> masks) {
    return search(
        query,
        train,
        masks,
        (queries, rows, filter) -> {
          if (crossCheck && k > 1) {
            throw new IllegalArgumentException(
                "cross-check works with k = 1, but k is "
                    + k
                    + "; ratioMatch joins it with a ratio test");
          } else if (crossCheck && k == 1) {
            return select(
                Features.of(queries),
                rows == null ? null : Features.of(rows),
                filter == null
                    ? MatchOptions.nearest()
                    : MatchOptions.nearest().filteredBy(filter));
          }
          return MatchTable.of(
              rows == null
                  ? matcher.knn(queries, k, filter)
                  : matcher.knn(queries, rows, k, filter));
        });
  }

  public MatchTable radius(M query, @Nullable M train, float radius, List<M> masks) {
    return search(
        query,
        train,
        masks,
        (queries, rows, filter) ->
            MatchTable.of(
                rows == null
                    ? matcher.radius(queries, radius, filter)
                    : matcher.radius(queries, rows, radius, filter)));
  }

  public MatchTable ratio(M query, @Nullable M train, float ratio) {
    return search(
        query,
        train,
        List.of(),
        (queries, rows, filter) ->
            select(
                Features.of(queries),
                rows == null ? null : Features.of(rows),
                MatchOptions.ratio(ratio)));
  }

  public MatchTable match(Features query, @Nullable Features train, MatchOptions options) {
    return binding.guarded(
        () -> {
          checkNorm();
          return select(query, train, options);
        });
  }

  private MatchTable select(Features query, @Nullable Features train, MatchOptions options) {
    MatchOptions all = crossCheck ? options.mutual() : options;
    return MatchTable.of(
        train == null ? matcher.match(query, all) : matcher.match(query, train, all),
        query.descriptors().rows());
  }

  private MatchTable search(M query, @Nullable M train, List<M> masks, Search search) {
    return binding.guarded(
        () -> {
          Descriptors queries = Matrices.descriptors(binding, query, "the query");
          if (queries.rows() == 0 || (train == null && isEmpty())) {
            return MatchTable.NONE;
          }
          checkNorm();
          Descriptors rows =
              train == null ? null : Matrices.descriptors(binding, train, "the train image");
          return search.run(queries, rows, filter(masks, queries, rows));
        });
  }

  private @Nullable PairFilter filter(
      List<M> masks, Descriptors query, @Nullable Descriptors train) {
    try {
      return masks.isEmpty() ? null : Masks.filter(binding, masks, query.rows(), imageRows(train));
    } finally {
      Reference.reachabilityFence(masks);
    }
  }

  private int[] imageRows(@Nullable Descriptors train) {
    return train != null ? new int[] {train.rows()} : Internals.imageRows(matcher);
  }

  private void checkNorm() {
    if (unknownNorm != null) {
      throw new IllegalArgumentException(
          "normType must be NORM_L1 (2), NORM_L2 (4), NORM_L2SQR (5), NORM_HAMMING (6) or"
              + " NORM_HAMMING2 (7), but is "
              + unknownNorm);
    }
  }

  /** What tuning found stands in for {@code auto}, so that it need not be found again. */
  public Settings settings() {
    return new Settings(
        matcher.tuning().map(Tuning::spec).orElse(matcher.spec()), crossCheck, unknownParameters);
  }

  public void read(String file) {
    read(current -> SettingsFile.read(Path.of(file), current));
  }

  /** Keeps the images. The exact matcher takes the norm and the cross-check, the other the spec. */
  public synchronized void read(UnaryOperator<Settings> reader) {
    Settings before = settings();
    Settings settings = binding.guarded(() -> reader.apply(before));
    IndexSpec spec = settings.spec();
    if (!spec.equals(before.spec())) {
      Internals.setSpec(
          matcher, alwaysExact ? spec.metric().map(Norms::exact).orElse(matcher.spec()) : spec);
    }
    crossCheck = alwaysExact && settings.crossCheck();
    unknownParameters = settings.unknown();
  }

  public void write(String file, @Nullable String nestUnder) {
    binding.run(() -> SettingsFile.write(Path.of(file), settings(), nestUnder));
  }
}

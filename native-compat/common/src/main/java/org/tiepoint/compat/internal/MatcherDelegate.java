package org.tiepoint.compat.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.nio.file.Paths;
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
 * OpenCV's {@code DescriptorMatcher} over core's {@link Matcher}, for either binding. Results are
 * complete before any output is touched.
 */
public final class MatcherDelegate<M> {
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

  @SuppressWarnings("unused") // Written only, by keepAlive.
  private volatile @Nullable Object keptAlive;

  private MatcherDelegate(Binding<M> binding, Matcher matcher, boolean alwaysExact) {
    this.binding = binding;
    this.matcher = matcher;
    this.alwaysExact = alwaysExact;
  }

  private static <M> MatcherDelegate<M> create(
      Binding<M> binding, IndexSpec spec, boolean alwaysExact) {
    return binding.guarded(
        new Supplier<>() {
          @Override
          public MatcherDelegate<M> get() {
            return new MatcherDelegate<>(binding, Matcher.create(spec), alwaysExact);
          }
        });
  }

  public static void warmUp() {
    Matcher.warmUp();
  }

  public static <M> MatcherDelegate<M> withIndex(Binding<M> binding, IndexSpec spec) {
    return create(binding, spec, false);
  }

  public static <M> MatcherDelegate<M> withIndex(Binding<M> binding, String spec) {
    return binding.guarded(() -> withIndex(binding, IndexSpec.parse(spec)));
  }

  public static <M> MatcherDelegate<M> byCode(Binding<M> binding, int matcherType) {
    return binding.guarded(() -> byName(binding, Norms.name(matcherType)));
  }

  public static <M> MatcherDelegate<M> byName(Binding<M> binding, @Nullable String name) {
    return withIndex(binding, specNamed(binding, name));
  }

  public static <M> MatcherDelegate<M> bruteForce(Binding<M> binding, @Nullable String name) {
    return create(binding, Norms.exactLike(specNamed(binding, name)), true);
  }

  private static IndexSpec specNamed(Binding<?> binding, @Nullable String name) {
    return binding.guarded(() -> Norms.spec(name));
  }

  public static <M> MatcherDelegate<M> bruteForce(
      Binding<M> binding, int norm, boolean crossCheck) {
    Metric metric = Norms.metric(norm);
    MatcherDelegate<M> delegate =
        create(binding, Norms.exact(metric == null ? Metric.L2 : metric), true);
    delegate.crossCheck = crossCheck;
    delegate.unknownNorm = metric == null ? Integer.valueOf(norm) : null;
    return delegate;
  }

  public static <M> MatcherDelegate<M> load(Binding<M> binding, Path model) {
    return new MatcherDelegate<>(binding, loadCore(binding, model), false);
  }

  /** Takes the images and the metric of any model, and drops an index that is not exact. */
  public static <M> MatcherDelegate<M> loadBruteForce(
      Binding<M> binding, Path model, boolean crossCheck) {
    Matcher matcher = loadCore(binding, model);
    IndexSpec exact = Norms.exactLike(matcher.spec());
    if (!exact.equals(matcher.spec())) {
      Internals.setSpec(matcher, exact);
    }
    MatcherDelegate<M> delegate = new MatcherDelegate<>(binding, matcher, true);
    delegate.crossCheck = crossCheck;
    return delegate;
  }

  private static Matcher loadCore(Binding<?> binding, Path model) {
    return binding.guarded(
        () -> {
          Matcher matcher = Model.loadModel(model);
          Matrices.checkRows(binding, Internals.mostImageRows(matcher), "an image in " + model);
          return matcher;
        });
  }

  public void saveModel(Path file) {
    binding.run(
        () -> {
          checkNorm();
          Model.saveModel(matcher, file);
        });
  }

  public Matcher core() {
    return matcher;
  }

  public synchronized MatcherDelegate<M> copy(boolean withoutImages) {
    MatcherDelegate<M> copy = new MatcherDelegate<>(binding, matcher.copy(), alwaysExact);
    copy.crossCheck = crossCheck;
    copy.unknownNorm = unknownNorm;
    copy.unknownParameters = unknownParameters;
    if (withoutImages) {
      copy.matcher.clear();
    }
    return copy;
  }

  public void setThreads(int threads) {
    binding.run(() -> matcher.setThreads(threads));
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
            keepAlive(images);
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

  public String explain() {
    return binding.guarded(
        () -> {
          checkNorm();
          return matcher.explain();
        });
  }

  public String explain(M query, M train) {
    return binding.guarded(
        () -> {
          checkNorm();
          Operands<M> operands =
              Operands.read(binding, query, requireNonNull(train, "the train image"), matcher);
          return matcher.explain(operands.query(), operands.train());
        });
  }

  public MatchTable knn(M query, M train, int k, List<M> masks) {
    return nearest(query, requireNonNull(train, "train"), k, masks);
  }

  public MatchTable knn(M query, int k, List<M> masks) {
    return nearest(query, null, k, masks);
  }

  public MatchTable radius(M query, M train, float radius, List<M> masks) {
    return within(query, requireNonNull(train, "train"), radius, masks);
  }

  public MatchTable radius(M query, float radius, List<M> masks) {
    return within(query, null, radius, masks);
  }

  public MatchTable ratio(M query, M train, float ratio) {
    return passing(query, requireNonNull(train, "train"), ratio);
  }

  public MatchTable ratio(M query, float ratio) {
    return passing(query, null, ratio);
  }

  public MatchTable match(Features query, Features train, MatchOptions options, List<M> masks) {
    return filtered(query, train, options, masks);
  }

  public MatchTable match(Features query, MatchOptions options, List<M> masks) {
    return filtered(query, null, options, masks);
  }

  // From here on, a null train image stands for the added images.

  private MatchTable nearest(M query, @Nullable M train, int k, List<M> masks) {
    return binding.guarded(
        new Call(query, train, masks) {
          @Override
          MatchTable search(
              Descriptors queries, @Nullable Descriptors rows, @Nullable PairFilter filter) {
            if (crossCheck && k > 1) {
              throw new IllegalArgumentException(
                  "cross-check works with k = 1, but k is "
                      + k
                      + "; ratioMatch joins it with a ratio test");
            } else if (crossCheck && k == 1) {
              return select(queries, rows, MatchOptions.nearest(), filter);
            }
            return MatchTable.of(
                rows == null
                    ? matcher.knn(queries, k, filter)
                    : matcher.knn(queries, rows, k, filter));
          }
        });
  }

  private MatchTable within(M query, @Nullable M train, float radius, List<M> masks) {
    return binding.guarded(
        new Call(query, train, masks) {
          @Override
          MatchTable search(
              Descriptors queries, @Nullable Descriptors rows, @Nullable PairFilter filter) {
            return MatchTable.of(
                rows == null
                    ? matcher.radius(queries, radius, filter)
                    : matcher.radius(queries, rows, radius, filter));
          }
        });
  }

  private MatchTable passing(M query, @Nullable M train, float ratio) {
    return binding.guarded(
        new Call(query, train, List.of()) {
          @Override
          MatchTable search(
              Descriptors queries, @Nullable Descriptors rows, @Nullable PairFilter filter) {
            return select(queries, rows, MatchOptions.ratio(ratio), filter);
          }
        });
  }

  /** Reads the matrices in OpenCV's order, and hands them to core. */
  private abstract class Call implements Supplier<MatchTable> {
    private final M query;
    private final @Nullable M train;
    private final List<M> masks;

    Call(M query, @Nullable M train, List<M> masks) {
      this.query = query;
      this.train = train;
      this.masks = masks;
    }

    abstract MatchTable search(
        Descriptors queries, @Nullable Descriptors rows, @Nullable PairFilter filter);

    @Override
    public MatchTable get() {
      Operands<M> operands = Operands.read(binding, query, train, matcher);
      Descriptors queries = operands.query();
      if (!hasWork(queries, train)) {
        return MatchTable.NONE;
      }
      Descriptors rows = train == null ? null : operands.train();
      return search(queries, rows, filter(masks, queries, rows));
    }
  }

  private MatchTable select(
      Descriptors query,
      @Nullable Descriptors train,
      MatchOptions options,
      @Nullable PairFilter mask) {
    return select(Features.of(query), train == null ? null : Features.of(train), options, mask);
  }

  private MatchTable filtered(
      Features query, @Nullable Features train, MatchOptions options, List<M> masks) {
    return binding.guarded(
        () -> {
          checkNorm();
          Descriptors queries = query.descriptors();
          PairFilter filter =
              hasWork(queries, train)
                  ? filter(masks, queries, train == null ? null : train.descriptors())
                  : null;
          return select(query, train, options, filter);
        });
  }

  private MatchTable select(
      Features query, @Nullable Features train, MatchOptions options, @Nullable PairFilter mask) {
    MatchOptions masked = mask == null ? options : options.alsoFilteredBy(mask);
    MatchOptions all = crossCheck ? masked.mutual() : masked;
    return MatchTable.of(
        train == null ? matcher.match(query, all) : matcher.match(query, train, all),
        query.descriptors().rows());
  }

  /** OpenCV returns before it looks at anything else if there is no query or nothing was added. */
  private boolean hasWork(Descriptors queries, @Nullable Object train) {
    if (queries.rows() == 0 || (train == null && isEmpty())) {
      return false;
    }
    checkNorm();
    return true;
  }

  private @Nullable PairFilter filter(
      List<M> masks, Descriptors query, @Nullable Descriptors train) {
    if (masks.isEmpty()) {
      return null;
    }
    try {
      int[] imageRows = train == null ? Internals.imageRows(matcher) : new int[] {train.rows()};
      return Masks.filter(binding, masks, query.rows(), imageRows);
    } finally {
      keepAlive(masks);
    }
  }

  /**
   * A list may own the native memory of its matrices, so it must outlive their copying. Android 8
   * has no {@code reachabilityFence}.
   */
  private void keepAlive(List<M> matrices) {
    keptAlive = matrices;
    keptAlive = null;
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
    read(current -> SettingsFile.read(Paths.get(file), current));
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
    binding.run(() -> SettingsFile.write(Paths.get(file), settings(), nestUnder));
  }
}

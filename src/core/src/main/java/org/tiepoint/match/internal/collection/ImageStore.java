package org.tiepoint.match.internal.collection;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.match.Features;
import org.tiepoint.tune.Tuning;

/**
 * A matcher's changing state. Changes take the lock; a search takes the current {@link Snapshot}
 * and then needs none. A change that fails leaves everything as it was.
 */
public final class ImageStore {
  private final List<Image> images = new ArrayList<>();
  private long rows;

  /** The last snapshot that was trained; its spec is the matcher's. */
  private volatile Snapshot snapshot;

  /** The same snapshot, or null once there are changes that it lacks. */
  private volatile @Nullable Snapshot current;

  private @Nullable PairSpecs pairSpecs;

  public ImageStore(IndexSpec spec) {
    snapshot = Snapshot.empty(spec);
  }

  public static ImageStore of(StoreOwner matcher) {
    return matcher.store;
  }

  public IndexSpec spec() {
    return snapshot.spec();
  }

  /**
   * The spec for the train image of a pair, with {@code auto} resolved where tuning repays itself.
   *
   * @param queries those of the only call, or null if the image will be matched with many
   */
  public IndexSpec specForPair(Rows train, @Nullable Rows queries, Workers workers) {
    Snapshot last = snapshot;
    Tuning tuning = last.tuning();
    if (!last.spec().name().equals(Families.TUNED) || train.rows() == 0) {
      return last.spec();
    } else if (tuning != null && last.holdsRowsLike(train)) {
      return tuning.spec();
    } else if (queries != null) {
      if (!PairSpecs.repaysTuning(train, queries)) {
        return last.spec();
      }
      queries.checkComparable("the query", train, "the train image");
    }
    return pairSpecs().resolve(train, queries, workers);
  }

  private synchronized PairSpecs pairSpecs() {
    if (pairSpecs == null) {
      pairSpecs = new PairSpecs(spec());
    }
    return pairSpecs;
  }

  public @Nullable Tuning tuning() {
    return snapshot.tuning();
  }

  public synchronized ImageStore copy() {
    ImageStore copy = new ImageStore(spec());
    copy.images.addAll(images);
    copy.rows = rows;
    copy.pairSpecs = pairSpecs;
    copy.snapshot = snapshot;
    copy.current = current;
    return copy;
  }

  /** Keeps the images and drops the index. */
  public synchronized void setSpec(IndexSpec spec) {
    current = null;
    pairSpecs = null;
    snapshot = Snapshot.empty(spec);
  }

  public synchronized int add(List<Features> added) {
    List<Image> more = new ArrayList<>();
    long total = rows;
    for (Features features : added) {
      Image image = Image.of(features);
      total += image.count();
      Limits.checkShape(image.count() == 0 ? 0 : total, image.source().width());
      more.add(image);
    }
    images.addAll(more);
    rows = total;
    current = null;
    return images.size() - more.size();
  }

  public synchronized void remove(int number) {
    if (image(number).removed()) {
      throw new IllegalArgumentException("image " + number + " has been removed already");
    }
    rows -= images.set(number, Image.REMOVED).count();
    current = null;
  }

  public synchronized void clear() {
    adopt(Snapshot.empty(spec()));
  }

  public synchronized int imageCount() {
    return images.size();
  }

  public synchronized Image image(int number) {
    if (number < 0 || number >= images.size()) {
      throw new IllegalArgumentException(
          "there is no image " + number + "; " + images.size() + " have been added");
    }
    return images.get(number);
  }

  public synchronized List<Image> images() {
    return List.copyOf(images);
  }

  public Snapshot trained(Workers workers) {
    Snapshot ready = current;
    return ready != null ? ready : train(workers);
  }

  private synchronized Snapshot train(Workers workers) {
    if (current == null) {
      adopt(new SegmentMerger(snapshot, images, workers).train());
    }
    return snapshot;
  }

  public synchronized Tuning tune(
      @Nullable Rows queries, DoubleConsumer progress, Workers workers) {
    if (!spec().name().equals(Families.TUNED)) {
      throw new IllegalArgumentException(
          "only a matcher with the spec auto can be tuned, but this one has " + spec());
    }
    adopt(new SegmentMerger(snapshot, images, workers).tune(queries, progress));
    return requireNonNull(snapshot.tuning());
  }

  public synchronized void adopt(Snapshot trained) {
    images.clear();
    images.addAll(trained.images());
    rows = 0;
    for (Image image : images) {
      rows += image.count();
    }
    snapshot = trained;
    current = trained;
  }
}

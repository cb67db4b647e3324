package org.tiepoint.collection.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.match.Features;
import org.tiepoint.tune.Tuning;

/**
 * A matcher's changing state: its images, and the segments that have been built of them. The lock
 * is never held while an index is built or searched. A change that fails leaves everything as it
 * was.
 */
public final class ImageStore {
  private final TreeMap<Integer, Image> present = new TreeMap<>();
  private int imageCount;
  private long rows;
  private List<Segment> segments = List.of();
  private volatile IndexSpec spec;
  private volatile @Nullable Tuned tuned;
  private volatile @Nullable PairSpecs pairSpecs;

  /** What the command has recorded of the collection, which core only stores. */
  private volatile @Nullable String note;

  /** Rises when the segments are dropped, so that a merge begun before then is dropped too. */
  private int epoch;

  /** Null after a change, until it is asked for. */
  private @Nullable Snapshot state;

  /** Null until the collection is first used, which the pair forms never do. */
  private volatile @Nullable Trainer trainer;

  public ImageStore(IndexSpec spec) {
    this.spec = spec;
    this.pairSpecs = spec.name().equals(SpecTable.TUNED) ? new PairSpecs(spec) : null;
  }

  public IndexSpec spec() {
    return spec;
  }

  /**
   * The spec for the train image of a pair, with {@code auto} resolved where tuning repays itself.
   *
   * @param queries those of the only call, or null if the image will be matched with many
   */
  public IndexSpec specForPair(Rows train, @Nullable Rows queries, Workers workers) {
    PairSpecs auto = pairSpecs;
    return auto == null ? spec : auto.specFor(train, queries, tuned, workers);
  }

  public @Nullable Tuning tuning() {
    Tuned last = tuned;
    return last == null ? null : last.tuning();
  }

  public Trainer trainer() {
    Trainer made = trainer;
    return made != null ? made : makeTrainer();
  }

  private synchronized Trainer makeTrainer() {
    Trainer made = trainer;
    if (made == null) {
      made = new Trainer(this);
      trainer = made;
    }
    return made;
  }

  /** Short for the trainer's {@link Trainer#trained}. */
  public Snapshot trained(Workers workers) {
    return trainer().trained(workers);
  }

  public synchronized ImageStore copy() {
    ImageStore copy = new ImageStore(spec);
    copy.pairSpecs = pairSpecs;
    copy.note = note;
    copy.adopt(state());
    copy.trainer().background().runOn(trainer().background().executor());
    return copy;
  }

  /** Keeps the images and drops the index. */
  public synchronized void setSpec(IndexSpec newSpec) {
    adopt(Snapshot.of(newSpec, images(), List.of(), null));
    pairSpecs = newSpec.name().equals(SpecTable.TUNED) ? new PairSpecs(newSpec) : null;
  }

  public synchronized int add(List<Features> added) {
    if (added.size() > Integer.MAX_VALUE - imageCount) {
      throw new IllegalArgumentException(
          "a matcher is limited to " + Integer.MAX_VALUE + " images, removed ones included");
    }
    List<Image> more = new ArrayList<>();
    long total = rows;
    for (Features features : added) {
      Image image = Image.of(features);
      total += image.count();
      Limits.checkShape(image.count() == 0 ? 0 : total, image.source().width());
      more.add(image);
    }
    for (Image image : more) {
      present.put(imageCount++, image);
    }
    rows = total;
    changed();
    return imageCount - more.size();
  }

  public synchronized void remove(int number) {
    Image image = image(number);
    if (image.removed()) {
      throw new IllegalArgumentException("image " + number + " has been removed already");
    }
    present.remove(number);
    rows -= image.count();
    changed();
  }

  /** Takes ownership of the ids. */
  public synchronized void setLandmarks(int number, int[] ids) {
    Image image = image(number);
    if (image.removed()) {
      throw new IllegalArgumentException("image " + number + " has been removed");
    } else if (ids.length != image.count()) {
      throw new IllegalArgumentException(
          "there are "
              + ids.length
              + " landmark ids for the "
              + image.count()
              + " rows of image "
              + number);
    }
    present.put(number, image.withLandmarks(ids));
    changed();
  }

  public synchronized void describe(int number, String name, @Nullable String imageNote) {
    present.put(number, requireNonNull(present.get(number)).described(name, imageNote));
    changed();
  }

  public @Nullable String note() {
    return note;
  }

  public void setNote(@Nullable String newNote) {
    note = newNote;
  }

  /**
   * Joins the images' rows ahead of the first training, which otherwise holds them twice, as they
   * were added and as they are indexed, for all of its work.
   */
  public synchronized void joinRows() {
    int[] live = state().liveImages();
    if (!segments.isEmpty() || live.length == 0) {
      return;
    }
    state().images().checkOneKind(spec);
    List<Image> images = new ArrayList<>();
    for (int number : live) {
      images.add(image(number));
    }
    Rows joined = Image.join(images);
    int start = 0;
    for (int i = 0; i < live.length; i++) {
      present.put(live[i], images.get(i).movedTo(joined, start));
      start += images.get(i).count();
    }
    changed();
  }

  public synchronized void clear() {
    note = null;
    adopt(Snapshot.of(spec, ImageTable.EMPTY, List.of(), null));
  }

  /** Describes the indexes as they are, and builds none. */
  public synchronized String explain() {
    return state().explain();
  }

  public synchronized int imageCount() {
    return imageCount;
  }

  public synchronized Image image(int number) {
    if (number < 0 || number >= imageCount) {
      throw new IllegalArgumentException(
          "there is no image " + number + "; " + imageCount + " have been added");
    }
    return present.getOrDefault(number, Image.REMOVED);
  }

  public synchronized ImageTable images() {
    return state().images();
  }

  /** Replaces everything. */
  public synchronized void adopt(Snapshot snapshot) {
    present.clear();
    rows = 0;
    for (int number : snapshot.images().present()) {
      present.put(number, snapshot.image(number));
      rows += snapshot.image(number).count();
    }
    imageCount = snapshot.images().size();
    segments = snapshot.segments();
    spec = snapshot.spec();
    tuned = snapshot.tuned();
    epoch++;
    trainer().reset();
    changed();
  }

  private void changed() {
    state = null;
    trainer().outdate();
  }

  /** All images, with the segments that have been built. Some images may be in none. */
  synchronized Snapshot state() {
    if (state == null) {
      ImageTable images = ImageTable.of(imageCount, present);
      segments = Segment.marked(segments, images);
      state = Snapshot.of(spec, images, segments, tuned);
    }
    return state;
  }

  synchronized int epoch() {
    return epoch;
  }

  /** Puts to use what was built from a state of this epoch, whatever came and went since. */
  synchronized void commit(int fromEpoch, SegmentMerger merger) {
    List<Segment> built = merger.built();
    Tuned found = merger.found();
    if (fromEpoch != epoch || built.isEmpty()) {
      return;
    }
    for (Segment segment : built) {
      segments = segment.placedAmong(segments);
      for (int i = 0; i < segment.images().length; i++) {
        Image image = present.get(segment.images()[i]);
        if (image != null) {
          present.put(segment.images()[i], image.movedTo(segment.rows(), segment.starts()[i]));
        }
      }
    }
    tuned = found != null ? found : tuned;
    state = null;
    trainer().merged(built);
  }
}

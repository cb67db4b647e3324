package org.tiepoint.collection.internal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.match.Features;
import org.tiepoint.testing.Samples;

class MergePolicyTest {
  private final Samples samples = new Samples(Descriptors.Type.BITS, 16, 1);
  private final ImageStore store = new ImageStore(IndexSpec.parse("ivf"));

  private Merge dueAfterAdding(int rows, List<Merge> running) {
    store.add(List.of(Features.of(samples.uniform(rows))));
    return requireNonNull(MergePolicy.next(store.state(), running));
  }

  private int indexedRowsAfter(Merge merge, Snapshot from) {
    SegmentMerger merger = new SegmentMerger(from, Workers.SERIAL);
    merger.run(merge);
    store.commit(store.epoch(), merger);
    return store.state().segments().stream().mapToInt(Segment::liveRows).sum();
  }

  @Test
  void newImagesAreIndexedBesideALongMerge() {
    Merge longMerge = dueAfterAdding(4000, List.of());
    Snapshot atItsStart = store.state();
    for (int frame = 1; frame <= 20; frame++) {
      Merge beside = dueAfterAdding(100, List.of(longMerge));
      assertThat(indexedRowsAfter(beside, store.state())).isEqualTo(100 * frame);
    }
    assertThat(indexedRowsAfter(longMerge, atItsStart)).isEqualTo(6000);
    assertThat(MergePolicy.next(store.state(), List.of())).isNull();
  }
}

package org.tiepoint.bench.spark;

import java.util.List;
import org.tiepoint.match.Features;
import org.tiepoint.match.MatchOptions;

/** What every runner does: build two shards, search them, and match all pairs of photographs. */
record Workload(Sift sift, String spec, int queryImages, List<Features> photos) {
  static final int K = 2;
  static final String PAIR_SPEC = "default";
  static final MatchOptions OPTIONS = MatchOptions.ratio(0.8f).mutual();

  long queries() {
    return (long) queryImages * Sift.QUERIES_PER_IMAGE;
  }

  long pairs() {
    return photos.size() * (photos.size() - 1L) / 2;
  }

  double rowsPerPhoto() {
    return photos.stream().mapToInt(photo -> photo.descriptors().rows()).average().orElseThrow();
  }
}

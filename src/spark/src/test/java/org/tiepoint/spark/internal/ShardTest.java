package org.tiepoint.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Neighbors;
import org.tiepoint.spark.LocalSpark;

class ShardTest extends LocalSpark {
  @Test
  void aShardSurvivesBeingSpilled() {
    List<PackedImage> images =
        List.of(
            PackedImage.of(9, Features.of(point(10))), PackedImage.of(4, Features.of(point(50))));
    List<Long> nearest =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(images, 1)
            .mapPartitions(part -> List.of(Shard.build(part, "hnsw")).iterator())
            .persist(StorageLevel.DISK_ONLY())
            .map(
                shard -> {
                  Neighbors found = shard.matcher().knn(point(12), 1, null);
                  return shard.ids[found.image(0, 0)];
                })
            .collect();
    assertThat(nearest).containsExactly(9L);
  }

  private static Descriptors point(float x) {
    return Descriptors.ofFloats(new float[] {x, 0}, 2);
  }
}

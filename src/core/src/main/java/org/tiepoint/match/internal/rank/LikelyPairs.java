package org.tiepoint.match.internal.rank;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.tiepoint.data.internal.Ids;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.match.Features;
import org.tiepoint.match.ImagePair;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;

/** Pairs each image with those that rank best for it, in one index of rows sampled from all. */
public final class LikelyPairs {
  private static final int INDEXED_ROWS = 2_000_000;
  private static final int VOTERS = 4000;

  private LikelyPairs() {}

  /** The given pairs, and for each image the best that are not among them. */
  public static List<ImagePair> besides(
      Iterable<ImagePair> given,
      int images,
      IntFunction<Features> source,
      int perImage,
      float ratio,
      Matcher settings) {
    Set<ImagePair> pairs =
        new TreeSet<>(Comparator.comparingInt(ImagePair::query).thenComparingInt(ImagePair::train));
    List<IntArrayList> partners = new ArrayList<>();
    for (int image = 0; image < images; image++) {
      partners.add(IntArrayList.of(image));
    }
    for (ImagePair pair : given) {
      if (Math.min(pair.query(), pair.train()) < 0
          || Math.max(pair.query(), pair.train()) >= images) {
        throw new IllegalArgumentException(
            "there are " + images + " images, but a pair is " + pair);
      }
      pairs.add(pair);
      partners.get(pair.query()).add(pair.train());
      partners.get(pair.train()).add(pair.query());
    }
    Matcher shared = settings.copy();
    shared.clear();
    shared.setBackgroundTraining(false);
    for (int image = 0; image < images; image++) {
      shared.add(sample(source.apply(image), Math.max(16, INDEXED_ROWS / images)));
    }
    for (int image = 0; image < images; image++) {
      BitSet taken = new BitSet();
      partners.get(image).forEach(taken::set);
      Rows voters = sample(source.apply(image), VOTERS);
      for (RankedImage hit :
          shared.rank(voters, perImage, ratio, (voter, other, row) -> !taken.get(other))) {
        pairs.add(new ImagePair(Math.min(image, hit.image()), Math.max(image, hit.image())));
      }
    }
    return List.copyOf(pairs);
  }

  private static Rows sample(Features features, int most) {
    Rows rows = Rows.of(features.descriptors());
    return rows.select(Ids.sample(Ids.upTo(rows.rows()), most, new SplittableRandom(0)));
  }
}

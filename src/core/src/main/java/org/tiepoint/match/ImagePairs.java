package org.tiepoint.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tiepoint.match.internal.rank.LikelyPairs;
import org.tiepoint.search.internal.RatioTest;

/** Which pairs of images to match. Images are numbered from 0. */
public final class ImagePairs {
  /** Exhaustive pairs go block by block, so that few images are in use at a time. */
  private static final int BLOCK = 32;

  private ImagePairs() {}

  /** Every pair once, the lower number first. Pairs are made as they are asked for. */
  public static Iterable<ImagePair> exhaustive(int images) {
    check("images", images, 0);
    return () ->
        new Iterator<>() {
          private int queryBlock;
          private int trainBlock;
          private Iterator<ImagePair> block = Collections.emptyIterator();

          @Override
          public boolean hasNext() {
            while (!block.hasNext() && queryBlock < images) {
              block = block(queryBlock, trainBlock, images).iterator();
              trainBlock += BLOCK;
              if (trainBlock >= images) {
                queryBlock += BLOCK;
                trainBlock = queryBlock;
              }
            }
            return block.hasNext();
          }

          @Override
          public ImagePair next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            return block.next();
          }
        };
  }

  private static List<ImagePair> block(int firstQuery, int firstTrain, int images) {
    List<ImagePair> pairs = new ArrayList<>();
    for (int query = firstQuery; query < firstQuery + BLOCK; query++) {
      for (int train = Math.max(query + 1, firstTrain);
          train < Math.min(images, firstTrain + BLOCK);
          train++) {
        pairs.add(new ImagePair(query, train));
      }
    }
    return pairs;
  }

  /** Each image with the {@code overlap} images after it, as for video. */
  public static Iterable<ImagePair> sequential(int images, int overlap) {
    check("images", images, 0);
    check("overlap", overlap, 1);
    return () ->
        IntStream.range(0, images)
            .boxed()
            .flatMap(
                query ->
                    IntStream.rangeClosed(1, Math.min(overlap, images - 1 - query))
                        .mapToObj(step -> new ImagePair(query, query + step)))
            .iterator();
  }

  /**
   * Each image with those 1, 2, 4, 8 and so on after it, {@code overlap} in all, as with COLMAP's
   * quadratic overlap.
   */
  public static Iterable<ImagePair> doubling(int images, int overlap) {
    check("images", images, 0);
    check("overlap", overlap, 1);
    return () ->
        IntStream.range(0, images)
            .boxed()
            .flatMap(
                query ->
                    IntStream.iterate(1, step -> 2 * step)
                        .limit(Math.min(overlap, Integer.SIZE - 1))
                        .filter(step -> step < images - query)
                        .mapToObj(step -> new ImagePair(query, query + step)))
            .iterator();
  }

  /**
   * For a rig of cameras: the images of each frame with each other, and with all those of the
   * frames that it is paired with. The lower number is first.
   *
   * @param frames for each moment, the images taken at it
   * @param framePairs such as {@code sequential(frames.size(), 5)}
   */
  public static List<ImagePair> rig(List<List<Integer>> frames, Iterable<ImagePair> framePairs) {
    Set<ImagePair> pairs =
        new TreeSet<>(Comparator.comparingInt(ImagePair::query).thenComparingInt(ImagePair::train));
    for (List<Integer> frame : frames) {
      cross(frame, frame, pairs);
    }
    for (ImagePair pair : framePairs) {
      cross(frames.get(pair.query()), frames.get(pair.train()), pairs);
    }
    return List.copyOf(pairs);
  }

  private static void cross(List<Integer> some, List<Integer> others, Set<ImagePair> into) {
    for (int one : some) {
      for (int other : others) {
        if (one != other) {
          into.add(new ImagePair(Math.min(one, other), Math.max(one, other)));
        }
      }
    }
  }

  /**
   * Each image with the {@code perImage} others that rank best for it, in one shared index of at
   * most two million sampled rows. Each image is loaded twice.
   */
  public static List<ImagePair> likely(
      int images, IntFunction<Features> source, int perImage, Matcher settings) {
    return withLikely(List.of(), images, source, perImage, RatioTest.USUAL.ratio(), settings);
  }

  /**
   * The given pairs, and each image with the {@code perImage} best that it is not yet paired with.
   * After sequential pairs, these close loops.
   *
   * @param ratio for the ratio test of the ranking, usually 0.8
   */
  public static List<ImagePair> withLikely(
      Iterable<ImagePair> given,
      int images,
      IntFunction<Features> source,
      int perImage,
      float ratio,
      Matcher settings) {
    check("images", images, 0);
    check("perImage", perImage, 1);
    return LikelyPairs.besides(
        given, images, source, perImage, MatchOptions.positive("ratio", ratio), settings);
  }

  private static void check(String name, int value, int least) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
  }
}

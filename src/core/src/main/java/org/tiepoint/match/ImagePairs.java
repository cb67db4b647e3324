package org.tiepoint.match;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.tiepoint.match.internal.select.Ranking;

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
   * Each image with the {@code perImage} others that its features vote for most, in one shared
   * index of at most two million sampled rows. Each image is loaded twice.
   */
  public static List<ImagePair> likely(
      int images, IntFunction<Features> source, int perImage, Matcher settings) {
    check("images", images, 0);
    check("perImage", perImage, 1);
    return Ranking.likelyPairs(images, source, perImage, settings);
  }

  private static void check(String name, int value, int least) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
  }
}

package org.tiepoint.match.internal.select;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;

/**
 * Keeps the matches that agree with those around them on one affine map, after AdaLAM (Cavalli,
 * Larsson, Oswald, Sattler and Pollefeys, 2020). The best matches of each part of the image are
 * seeds, and a {@link Neighbourhood} is fitted round each. Nothing is drawn at random.
 */
public final class LocalAffineFilter {
  /** A neighbourhood covers this share of an image, within the two limits below. */
  private static final double SHARE = 0.12;

  /** Where features are few it widens, so that there are enough to agree. */
  private static final int LEAST_FEATURES = 60;

  /** Where they are many it narrows, which follows relief better and keeps the work linear. */
  private static final int MOST_FEATURES = 600;

  /** A neighbourhood's radius is this many times the distance that a seed stands for. */
  private static final double SEEDS_PER_RADIUS = 3;

  /** A part of the image may show several surfaces, and its best match may be wrong. */
  private static final int SEEDS_PER_CELL = 4;

  /** A match may be off by this share of the second image's diagonal, or by the pixels below. */
  private static final double TOLERANCE = 1.0 / 400;

  private static final double LEAST_PIXELS = 2;

  /**
   * Features with diameters are placed to a fraction of a pixel. All within the tolerance show that
   * a map is right, but only those within this share of it are kept. Learned ones need all of it.
   */
  private static final float SHARP = 0.65f;

  private static final float MAX_TURN_DEGREES = 30;
  private static final float MAX_GROWTH = 1.5f;

  /** So many of the matches, from the first, may shape a map. The others can only agree. */
  private final int trusted;

  private final float[] x;
  private final float[] y;
  private final float[] u;
  private final float[] v;

  /** How far each keypoint turned, in 2^32 parts of a circle, so that differences wrap round. */
  private final int[] turns;

  private final float[] growths;
  private final float[] diameters;
  private final PointGrid grid;
  private final int[] around;
  private final float firstRadius;
  private final float secondRadius;
  private final Neighbourhood neighbourhood;
  private final boolean[] kept;

  /** A match that agrees with a seed beside it would only find the same map again. */
  private final boolean[] spent;

  private LocalAffineFilter(Keypoints first, Keypoints second, List<Match> matches, int trusted) {
    this.trusted = trusted;
    int count = matches.size();
    x = new float[count];
    y = new float[count];
    u = new float[count];
    v = new float[count];
    turns = new int[count];
    growths = new float[count];
    diameters = new float[count];
    int[] queries = new int[count];
    boolean turning = first.hasAngles() && second.hasAngles();
    for (int i = 0; i < count; i++) {
      int query = matches.get(i).query();
      int row = matches.get(i).row();
      queries[i] = query;
      x[i] = first.x(query);
      y[i] = first.y(query);
      u[i] = second.x(row);
      v[i] = second.y(row);
      turns[i] = turning ? turn(second.angle(row) - first.angle(query)) : 0;
      diameters[i] = second.diameter(row);
      float growth = diameters[i] / first.diameter(query);
      growths[i] = growth > 0 && Float.isFinite(growth) ? growth : 1;
    }
    grid = new PointGrid(first, queries);
    around = grid.scratch();
    Extent target = Extent.of(second);
    firstRadius = radius(Extent.of(first), first.size());
    secondRadius = radius(target, second.size());
    double tolerance = Math.max(LEAST_PIXELS * target.pixel(), TOLERANCE * target.diagonal());
    neighbourhood = new Neighbourhood(count, trusted, firstRadius, secondRadius, (float) tolerance);
    kept = new boolean[count];
    spent = new boolean[count];
  }

  /**
   * The matches that agree, in the same order.
   *
   * @param bestFirst matches between two images, the most trusted first
   */
  public static List<Match> agreeing(Keypoints first, Keypoints second, List<Match> bestFirst) {
    return agreeing(first, second, bestFirst, List.of());
  }

  /** The same, and after them those doubtful matches that agree with the maps of the others. */
  public static List<Match> agreeing(
      Keypoints first, Keypoints second, List<Match> bestFirst, List<Match> doubtful) {
    List<Match> all = new ArrayList<>(bestFirst);
    all.addAll(doubtful);
    LocalAffineFilter filter = new LocalAffineFilter(first, second, all, bestFirst.size());
    filter.trySeeds();
    List<Match> agreeing = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (filter.kept[i]) {
        agreeing.add(all.get(i));
      }
    }
    return agreeing;
  }

  private static int turn(float degrees) {
    return (int) (long) (degrees * (0x1p32 / 360));
  }

  private static float radius(Extent extent, int features) {
    double covered = Math.max(LEAST_FEATURES, Math.min(MOST_FEATURES, SHARE * features));
    return (float) Math.sqrt(extent.area() * covered / Math.max(1, features) / Math.PI);
  }

  private void trySeeds() {
    float spacing = (float) (firstRadius / SEEDS_PER_RADIUS);
    Long2IntOpenHashMap tried = new Long2IntOpenHashMap();
    for (int seed = 0; seed < trusted; seed++) {
      long cell =
          ((long) (int) (x[seed] / (2 * spacing)) << Integer.SIZE)
              + (int) (y[seed] / (2 * spacing));
      if (!spent[seed] && tried.addTo(cell, 1) < SEEDS_PER_CELL) {
        gather(seed);
        neighbourhood.mark(
            kept, diameters[seed] > 0 ? SHARP : 1, spent, 1 / (float) SEEDS_PER_RADIUS);
      }
    }
  }

  /** The matches that lie near the seed in both images, and that turned and grew as it did. */
  private void gather(int seed) {
    neighbourhood.clear(diameters[seed]);
    int maxTurn = turn(MAX_TURN_DEGREES);
    int count = grid.around(x[seed], y[seed], firstRadius, true, PointGrid.Octaves.ALL, around);
    for (int at = 0; at < count; at++) {
      int i = around[at];
      float du = u[i] - u[seed];
      float dv = v[i] - v[seed];
      if (du * du + dv * dv <= secondRadius * secondRadius
          && Math.abs((long) (turns[i] - turns[seed])) <= maxTurn
          && growths[i] <= MAX_GROWTH * growths[seed]
          && growths[seed] <= MAX_GROWTH * growths[i]) {
        neighbourhood.add(i, x[i] - x[seed], y[i] - y[seed], du, dv);
      }
    }
  }
}

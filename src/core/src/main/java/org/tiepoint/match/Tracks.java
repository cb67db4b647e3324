package org.tiepoint.match;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Joins the matches of many pairs into tracks, each of which follows one point of the scene. A
 * track holds at most one feature of an image: a match that would give it two is left out, so the
 * pairs that are added first prevail. Not safe from several threads at once.
 */
public final class Tracks {
  /** Each feature's track, as the row in each of its images. Its features share that one map. */
  private final Long2ObjectOpenHashMap<Int2IntMap> trackOf = new Long2ObjectOpenHashMap<>();

  /** Starts with no tracks. */
  public Tracks() {}

  /** Adds the matches of a pair, which should be the inliers of its verification. */
  public void add(ImagePair pair, List<Match> matches) {
    for (Match match : matches) {
      Int2IntMap one = track(pair.query(), match.query());
      Int2IntMap other = track(pair.train(), match.row());
      if (one.size() < other.size()) {
        join(one, other);
      } else {
        join(other, one);
      }
    }
  }

  /** The tracks of two features or more, in the order of their first. Each is in image order. */
  public List<List<Observation>> list() {
    long[] features = trackOf.keySet().toLongArray();
    Arrays.sort(features);
    Set<Int2IntMap> listed = Collections.newSetFromMap(new IdentityHashMap<>());
    List<List<Observation>> tracks = new ArrayList<>();
    for (long feature : features) {
      Int2IntMap track = trackOf.get(feature);
      if (track.size() > 1 && listed.add(track)) {
        int[] images = track.keySet().toIntArray();
        Arrays.sort(images);
        List<Observation> observations = new ArrayList<>();
        for (int image : images) {
          observations.add(new Observation(image, track.get(image)));
        }
        tracks.add(List.copyOf(observations));
      }
    }
    return List.copyOf(tracks);
  }

  private Int2IntMap track(int image, int row) {
    Int2IntMap track = trackOf.get(key(image, row));
    if (track == null) {
      track = new Int2IntOpenHashMap(1);
      track.put(image, row);
      trackOf.put(key(image, row), track);
    }
    return track;
  }

  private static long key(int image, int row) {
    return ((long) image << Integer.SIZE) + row;
  }

  /** A track shares its images with itself, so a match within one changes nothing either. */
  private void join(Int2IntMap shorter, Int2IntMap longer) {
    for (Int2IntMap.Entry feature : shorter.int2IntEntrySet()) {
      if (longer.containsKey(feature.getIntKey())) {
        return;
      }
    }
    for (Int2IntMap.Entry feature : shorter.int2IntEntrySet()) {
      longer.put(feature.getIntKey(), feature.getIntValue());
      trackOf.put(key(feature.getIntKey(), feature.getIntValue()), longer);
    }
  }
}

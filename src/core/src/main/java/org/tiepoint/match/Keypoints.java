package org.tiepoint.match;

import org.tiepoint.data.internal.Ids;

/** Where features lie in their image. Immutable. */
public final class Keypoints {
  private final float[] xy;
  private final float[] angles;
  private final int[] octaves;

  private Keypoints(float[] xy, float[] angles, int[] octaves) {
    if (xy.length != 2 * angles.length || octaves.length != angles.length) {
      throw new IllegalArgumentException(
          "each keypoint needs two coordinates, an angle and an octave, but there are "
              + xy.length
              + ", "
              + angles.length
              + " and "
              + octaves.length);
    }
    this.xy = xy;
    this.angles = angles;
    this.octaves = octaves;
  }

  /** Positions in pixels, as x, y, x, y and so on, with all angles and octaves zero. */
  public static Keypoints of(float[] xy) {
    return new Keypoints(xy.clone(), new float[xy.length / 2], new int[xy.length / 2]);
  }

  /** Positions, angles in degrees, and pyramid levels. */
  public static Keypoints of(float[] xy, float[] angles, int[] octaves) {
    return new Keypoints(xy.clone(), angles.clone(), octaves.clone());
  }

  Keypoints select(int[] chosen) {
    float[] chosenXy = new float[2 * chosen.length];
    float[] chosenAngles = new float[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      chosenXy[2 * i] = x(chosen[i]);
      chosenXy[2 * i + 1] = y(chosen[i]);
      chosenAngles[i] = angle(chosen[i]);
    }
    return new Keypoints(chosenXy, chosenAngles, Ids.pick(octaves, chosen));
  }

  /** The number of keypoints. */
  public int size() {
    return angles.length;
  }

  /** In pixels. */
  public float x(int index) {
    return xy[2 * index];
  }

  /** In pixels. */
  public float y(int index) {
    return xy[2 * index + 1];
  }

  /** In degrees. */
  public float angle(int index) {
    return angles[index];
  }

  /** The pyramid level. */
  public int octave(int index) {
    return octaves[index];
  }
}

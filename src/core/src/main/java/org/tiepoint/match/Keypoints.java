package org.tiepoint.match;

import org.tiepoint.data.internal.Ids;

/** Where features lie in their image. Immutable. */
public final class Keypoints {
  private static final float[] UNKNOWN = {};

  private final float[] xy;
  private final float[] angles;
  private final int[] octaves;
  private final float[] diameters;

  private Keypoints(float[] xy, float[] angles, int[] octaves, float[] diameters) {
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
    this.diameters = diameters;
  }

  /** Positions in pixels, as x, y, x, y and so on, with all angles and octaves zero. */
  public static Keypoints of(float[] xy) {
    return new Keypoints(xy.clone(), new float[xy.length / 2], new int[xy.length / 2], UNKNOWN);
  }

  /** Positions, angles in degrees, and pyramid levels. */
  public static Keypoints of(float[] xy, float[] angles, int[] octaves) {
    return new Keypoints(xy.clone(), angles.clone(), octaves.clone(), UNKNOWN);
  }

  /**
   * A copy with the diameter of each feature, which OpenCV calls its size. {@link
   * MatchOptions#locallyAffine()} uses them, and a model stores them.
   */
  public Keypoints withDiameters(float[] pixels) {
    if (pixels.length != size()) {
      throw new IllegalArgumentException(
          "there are " + pixels.length + " diameters for " + size() + " keypoints");
    }
    return new Keypoints(xy, angles, octaves, pixels.clone());
  }

  Keypoints select(int[] chosen) {
    float[] chosenXy = new float[2 * chosen.length];
    float[] chosenAngles = new float[chosen.length];
    float[] chosenDiameters = new float[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      chosenXy[2 * i] = x(chosen[i]);
      chosenXy[2 * i + 1] = y(chosen[i]);
      chosenAngles[i] = angle(chosen[i]);
      chosenDiameters[i] = diameter(chosen[i]);
    }
    return new Keypoints(
        chosenXy,
        chosenAngles,
        Ids.pick(octaves, chosen),
        hasDiameters() ? chosenDiameters : UNKNOWN);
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

  /** Whether diameters were given. */
  public boolean hasDiameters() {
    return diameters.length > 0;
  }

  /** In pixels, or 0 if none were given. */
  public float diameter(int index) {
    return hasDiameters() ? diameters[index] : 0;
  }

  /** Whether the angles differ. Those of learned and upright features do not. */
  public boolean hasAngles() {
    for (float angle : angles) {
      if (Float.compare(angle, angles[0]) != 0) {
        return true;
      }
    }
    return false;
  }
}

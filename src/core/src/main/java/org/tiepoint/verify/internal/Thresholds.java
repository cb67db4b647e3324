package org.tiepoint.verify.internal;

/** Every threshold that a verdict depends on, with its reason. */
public final class Thresholds {
  /** Lowe's ratio, which drops most wrong matches of SIFT and few right ones. */
  public static final float RATIO = 0.8f;

  /** The two nearest distances of learned descriptors lie far closer together. */
  public static final float LEARNED_RATIO = 0.95f;

  /** Twice the matches that any homography fits. */
  public static final int MIN_INLIERS = 8;

  /** Keypoints are placed to about a pixel, and nearly all errors are within three times that. */
  static final float TOLERANCE_PIXELS = 3;

  /** Below this diagonal the tolerance falls, by up to half, or an icon's features would merge. */
  static final float SMALL_DIAGONAL = 300;

  /** Above this diagonal it grows in step, as a lens and relief move points by more pixels. */
  static final float LARGE_DIAGONAL = 1800;

  /** An epipolar line needs less of it: relief moves no point off the line, and a band is long. */
  static final float EPIPOLAR_SHARE = 0.5f;

  /** A match within so many tolerances of a fit is of the same surface, though it is no inlier. */
  static final int NEAR = 3;

  /** No detector's features survive a greater tilt. */
  static final double MAX_TILT = 8;

  /** Nor do they survive such a change of area within one view. */
  static final double MAX_AREA_RANGE = 100;

  /** How many fits as good unrelated images may be expected to give. A search tries many pairs. */
  static final double MAX_FALSE_ALARMS = 1e-6;

  /** Below so many inliers, positions are weak evidence, and the keypoints must turn alike too. */
  static final int FEW_INLIERS = 30;

  /** A change of view turns the keypoints of one surface unevenly, by up to about this much. */
  static final int TURN_DEGREES = 30;

  /** So much of a few inliers must turn alike, which leaves room for keypoints with two angles. */
  static final double MIN_TURNED_ALIKE = 0.6;

  /**
   * Epipolar lines can be bent through a few clusters of wrong matches. So a fit with fewer inliers
   * than this for each of its parameters must hold most of the matches.
   */
  static final int INLIERS_PER_PARAMETER = 4;

  /**
   * A small thing in other surroundings agrees on less of the overlap than a scene's main plane.
   */
  static final double MIN_OVERLAP = 0.08;

  /**
   * A stamp, a watermark or a letterhead is only moved and resized, so such a flat fit needs more.
   * What stands still before a fixed camera gives this much, even behind a large moving thing.
   */
  static final double MIN_DOUBTFUL_OVERLAP = 0.2;

  /** It must also reach over this share of the overlap in every direction, as no lettering does. */
  static final double MIN_BREADTH = 0.5;

  /** A fit that leaves out more of the coherent matches may be one look-alike among many. */
  static final double MIN_COHERENT_SHARE = 1 / 3.0;

  /**
   * A tiled watermark matches every one of its tiles, where a scene matches in one way. So a flat
   * fit is of such a mark if so many times as many coherent matches lead elsewhere, and start
   * beside most of its own.
   */
  static final int RIVALS_OF_A_TILE = 2;

  /**
   * Such rivals start within this share of the diagonal, and miss the fit by over twice as much.
   */
  static final double BESIDE = 1 / 40.0;

  /**
   * A letterhead leaves the epipolar lines free to pass through look-alikes. So this share of a fit
   * must be of something else.
   */
  static final double MIN_BEYOND_OVERLAYS = 1 / 3.0;

  /** A fit counts as flat up to this tilt, which a scanner or a fit to one line of text may add. */
  static final double FLAT_TILT = 1.05;

  /** A flat fit is of a scene, and no picture, if its relief has this share of its own matches. */
  static final double MIN_RELIEF = 1 / 3.0;

  /**
   * Relief moves a point from where the main plane would put it by up to this share of an image.
   */
  static final double MAX_PARALLAX = 0.1;

  /**
   * The symmetric parts of a mirror image also fit unmirrored. The mirrored fit wins if it brings
   * this many times as many keypoints together, so that a symmetric object is still found.
   */
  static final double MIRROR_LEAD = 1.5;

  /**
   * A flip takes over this share of the keypoints onto one of their size and mirrored angle.
   * Symmetry by chance gives under half of that.
   */
  static final double MIN_FLIPPED = 0.45;

  /** A flip is chosen for the keypoints that it brings together, and so must lead by more. */
  static final double FLIP_LEAD = 2;

  /** A fit that brings this share of the keypoints together is no such accident. */
  static final double BEYOND_MIRRORING = 0.7;

  /** An inlier lies off a plane from so many tolerances, which noise and a lens seldom reach. */
  static final int OFF_PLANE = 2;

  /** Up to this share of the inliers may lie off a plane through wrong matches alone. */
  static final double MAX_OFF_PLANE = 0.05;

  /** A camera only turned if a rotation explains this share of what the homography does. */
  static final double TURN_SHARE = 0.9;

  /**
   * A plane allows two poses. Noise parts their merits by about the square root of one, so a pose
   * is believed if it leads by this many times that.
   */
  static final double POSE_LEAD = 2.5;

  /** Two poses count as one up to this angle, as they are when a camera drives at a wall. */
  static final int SAME_HEADING_DEGREES = 5;

  /**
   * Unrelated images pass a ratio test with a few features in a hundred, and not with this share.
   */
  public static final double MANY_MATCHES = 0.1;

  private Thresholds() {}
}

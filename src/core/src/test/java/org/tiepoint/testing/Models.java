package org.tiepoint.testing;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** Models in memory. */
public final class Models {
  public static final String NAME = "some.tpm";

  private Models() {}

  public static byte[] bytes(Matcher matcher) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Model.write(matcher, out);
    return out.toByteArray();
  }

  public static Matcher read(byte[] model) {
    return Model.read(new ByteArrayInputStream(model), model.length, NAME);
  }

  /**
   * Uses every part of the format: named, blank and removed images, keypoints, landmarks and
   * segments.
   */
  public static Matcher varied(String spec, Samples samples, int rows) {
    Descriptors few = samples.clustered(2);
    Keypoints points = Keypoints.of(new float[] {1, 2, 3, 4}, new float[] {5, 6}, new int[] {0, 1});
    Matcher matcher = Matcher.create(spec);
    matcher.add(Features.of(samples.clustered(rows)).named("façade 1.png"));
    matcher.add(samples.clustered(0));
    int doomed = matcher.add(samples.clustered(3));
    matcher.add(Features.of(few, points).withLandmarks(new int[] {7, -1}));
    matcher.train();
    matcher.remove(doomed);
    matcher.add(samples.clustered(4));
    matcher.train();
    return matcher;
  }
}

package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.cli.internal.inputs.View;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.RankedImage;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Transform;
import org.tiepoint.verify.VerifiedImage;

/** A stored image as {@code query} lists it. It has a place if it was verified. */
record Hit(
    int image,
    String name,
    @Nullable Keypoints keypoints,
    int votes,
    float score,
    @Nullable Place place) {
  /**
   * @param corners the query's outline in the stored image or, if it has none, a box round the
   *     inliers
   */
  record Place(List<Corner> corners, Transform transform, List<Match> inliers, float overlap) {}

  static Hit of(Matcher matcher, RankedImage ranked) {
    return of(matcher, ranked.image(), ranked.votes(), ranked.score(), null);
  }

  static Hit of(Matcher matcher, VerifiedImage verified, View query) {
    Keypoints stored = matcher.image(verified.image()).flatMap(Features::keypoints).orElseThrow();
    List<Corner> corners =
        verified
            .transform()
            .outline(query.width(), query.height())
            .filter(outline -> query.width() > 0)
            .orElseGet(() -> Places.around(verified.inliers(), stored));
    Place place = new Place(corners, verified.transform(), verified.inliers(), verified.overlap());
    return of(matcher, verified.image(), verified.votes(), verified.score(), place);
  }

  private static Hit of(Matcher matcher, int image, int votes, float score, @Nullable Place place) {
    Features stored = matcher.image(image).orElseThrow();
    return new Hit(
        image,
        stored.name().orElse("#" + image),
        stored.keypoints().orElse(null),
        votes,
        score,
        place);
  }

  void writeTo(ObjectNode json) {
    json.put("image", image).put("name", name).put("votes", votes).put("score", score);
    if (place != null) {
      json.put("inliers", place.inliers.size()).put("overlap", place.overlap);
      json.set("corners", Places.json(place.corners));
      json.set("transform", Places.json(place.transform));
    }
  }
}

package org.tiepoint.verify.internal;

import java.util.List;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/**
 * Matches again where a fit says to look, no farther in descriptor than its inliers are. Such
 * matches agree by construction, so they are no evidence, and the verdict must come first.
 */
public record GuidedPass(Matcher matcher, Features first, Features second, Tolerance tolerance) {
  public List<Match> matches(Fit fit) {
    Correspondences inliers = fit.inliers();
    Mapping mapping = fit.mapping();
    List<Match> found =
        matcher.match(
            first,
            second,
            MatchOptions.nearest()
                .guidedBy(
                    mapping.guide(mapping.isEpipolar() ? tolerance.line() : tolerance.point()))
                .maxDistance(inliers.match(inliers.size() - 1).distance()));
    return mapping.isEpipolar() ? inliers.vouchingFor(found) : found;
  }
}

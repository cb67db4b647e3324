package org.tiepoint.verify;

import java.util.List;
import org.tiepoint.match.Match;

/**
 * A stored image that shows what the query shows.
 *
 * @param votes as in the ranking
 * @param score as in the ranking
 * @param transform from the query to the stored image
 * @param overlap as in a {@link Verification}
 */
public record VerifiedImage(
    int image, int votes, float score, Transform transform, List<Match> inliers, float overlap) {}

package org.tiepoint.verify;

import java.util.List;
import org.tiepoint.match.Match;

/**
 * One place where an object lies in a scene.
 *
 * @param corners those of the object's image, in the scene, clockwise from its top left
 * @param inliers with the object as the query, and the scene as the train image
 */
public record Instance(List<Corner> corners, Transform transform, List<Match> inliers) {}

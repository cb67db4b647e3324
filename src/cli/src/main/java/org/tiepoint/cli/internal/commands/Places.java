package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import org.tiepoint.find.Place;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.Match;
import org.tiepoint.verify.Corner;
import org.tiepoint.verify.Transform;

/** Outlines and transforms, as the commands report them. */
final class Places {
  private Places() {}

  /** The box round the train keypoints of some matches, clockwise from its top left. */
  static List<Corner> around(List<Match> matches, Keypoints train) {
    DoubleSummaryStatistics x =
        matches.stream().mapToDouble(m -> train.x(m.row())).summaryStatistics();
    DoubleSummaryStatistics y =
        matches.stream().mapToDouble(m -> train.y(m.row())).summaryStatistics();
    return List.of(
        new Corner((float) x.getMin(), (float) y.getMin()),
        new Corner((float) x.getMax(), (float) y.getMin()),
        new Corner((float) x.getMax(), (float) y.getMax()),
        new Corner((float) x.getMin(), (float) y.getMax()));
  }

  static String text(List<Corner> corners) {
    return corners.stream()
        .map(corner -> "(" + Math.round(corner.x()) + ", " + Math.round(corner.y()) + ")")
        .collect(Collectors.joining(" "));
  }

  static ArrayNode json(List<Corner> corners) {
    ArrayNode points = JsonNodeFactory.instance.arrayNode();
    corners.forEach(corner -> points.addArray().add(corner.x()).add(corner.y()));
    return points;
  }

  static ObjectNode json(Place place) {
    ObjectNode entry = JsonNodeFactory.instance.objectNode();
    entry.set("corners", json(place.corners()));
    entry.put("score", place.score()).put("inliers", place.inliers().size());
    return entry.set("transform", json(place.transform()));
  }

  static ArrayNode json(Transform transform) {
    return json(transform.matrix());
  }

  private static ArrayNode json(double[] matrix) {
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    for (int at = 0; at < matrix.length; at += 3) {
      rows.addArray().add(matrix[at]).add(matrix[at + 1]).add(matrix[at + 2]);
    }
    return rows;
  }
}

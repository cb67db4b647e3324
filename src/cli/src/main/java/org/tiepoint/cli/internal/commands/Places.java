package org.tiepoint.cli.internal.commands;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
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

  static ArrayNode json(Transform transform) {
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    double[] matrix = transform.matrix();
    for (int at = 0; at < matrix.length; at += 3) {
      rows.addArray().add(matrix[at]).add(matrix[at + 1]).add(matrix[at + 2]);
    }
    return rows;
  }
}

package org.tiepoint.cli.internal.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.tiepoint.cli.internal.Folders;
import org.tiepoint.cli.internal.console.Shutdown;
import org.tiepoint.cli.internal.files.Npy;
import org.tiepoint.internal.Internals;
import org.tiepoint.match.Features;
import org.tiepoint.match.Match;

/** The matches of a pair as a table for other programs. An unknown position is NaN. */
final class MatchListing {
  private static final Set<String> FORMATS = Set.of("csv", "json", "npy");
  private static final List<String> COLUMNS =
      List.of("index1", "index2", "x1", "y1", "x2", "y2", "distance", "inlier");

  private final List<Number[]> rows = new ArrayList<>();

  MatchListing(Features first, Features second, List<Match> matches, Collection<Match> inliers) {
    Set<Match> agreeing = new HashSet<>(inliers);
    for (Match match : matches) {
      float[] from = position(first, match.query());
      float[] to = position(second, match.row());
      int inlier = agreeing.contains(match) ? 1 : 0;
      rows.add(
          new Number[] {
            match.query(), match.row(), from[0], from[1], to[0], to[1], match.distance(), inlier
          });
    }
  }

  private static float[] position(Features features, int row) {
    return features
        .keypoints()
        .map(points -> new float[] {points.x(row), points.y(row)})
        .orElse(new float[] {Float.NaN, Float.NaN});
  }

  static boolean isTable(Path file) {
    return FORMATS.contains(Folders.extension(file));
  }

  /** Writes the format that the extension names. */
  void write(Path file) {
    Shutdown.guard(() -> Internals.write(file, out -> write(Folders.extension(file), out)));
  }

  private void write(String format, OutputStream stream) throws IOException {
    OutputStream out = new BufferedOutputStream(stream);
    switch (format) {
      case "csv" -> writeCsv(out);
      case "json" -> writeJson(out);
      default -> Npy.write(rows, COLUMNS.size(), out);
    }
    out.flush();
  }

  private void writeCsv(OutputStream out) throws IOException {
    out.write((String.join(",", COLUMNS) + "\n").getBytes(UTF_8));
    for (Number[] row : rows) {
      StringJoiner line = new StringJoiner(",", "", "\n");
      for (Number value : row) {
        line.add(value.toString());
      }
      out.write(line.toString().getBytes(UTF_8));
    }
  }

  private void writeJson(OutputStream out) throws IOException {
    JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
    json.writeStartArray();
    for (Number[] row : rows) {
      json.writeStartObject();
      for (int column = 0; column < row.length - 1; column++) {
        json.writeFieldName(COLUMNS.get(column));
        if (Double.isFinite(row[column].doubleValue())) {
          json.writeNumber(row[column].toString());
        } else {
          json.writeNull();
        }
      }
      json.writeBooleanField("inlier", row[row.length - 1].intValue() == 1);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeRaw('\n');
    json.flush();
  }
}

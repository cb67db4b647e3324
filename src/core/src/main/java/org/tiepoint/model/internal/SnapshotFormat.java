package org.tiepoint.model.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.internal.collection.Image;
import org.tiepoint.match.internal.collection.Segment;
import org.tiepoint.match.internal.collection.Snapshot;
import org.tiepoint.tune.Tuning;

/** The body of a model file. docs/model-format.md describes it. */
public final class SnapshotFormat {
  private static final int REMOVED = 0;
  private static final int EMPTY = 1;
  private static final int INDEXED = 2;

  private SnapshotFormat() {}

  public static void write(Snapshot snapshot, Output out) {
    out.writeString(snapshot.spec().toString());
    Tuning tuning = snapshot.tuning();
    out.writeBoolean(tuning != null);
    if (tuning != null) {
      out.writeInt(snapshot.tunedRows());
      writeTuning(tuning, out);
    }
    out.writeInt(snapshot.images().size());
    for (Image image : snapshot.images()) {
      writeImage(image, out);
    }
    out.writeInt(snapshot.segments().size());
    for (Segment segment : snapshot.segments()) {
      out.writeInts(segment.images());
      out.writeInts(segment.starts());
      out.writeString(segment.built().space().metric().toString());
      segment.rows().write(out);
      segment.built().write(out);
    }
  }

  public static Snapshot read(Input in) {
    IndexSpec spec = IndexSpec.parse(in.readString());
    boolean tuned = in.readBoolean();
    int tunedRows = tuned ? in.readInt() : 0;
    Tuning tuning = tuned ? readTuning(in) : null;
    List<Image> images = new ArrayList<>();
    BitSet unplaced = new BitSet();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      int state = in.readInt(REMOVED, INDEXED, "image state");
      unplaced.set(images.size(), state == INDEXED);
      images.add(state == REMOVED ? Image.REMOVED : readImage(in, state));
    }
    List<Segment> segments = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      Segment segment = readSegment(in, spec, images, unplaced);
      if (!segments.isEmpty()) {
        Segment last = segments.get(segments.size() - 1);
        segment.rows().checkComparable("a segment", last.rows(), "the one before");
        Input.check(segment.images()[0] > last.images()[last.images().length - 1], "image order");
      }
      segments.add(segment);
    }
    Input.check(unplaced.isEmpty(), "image table");
    return Snapshot.of(spec, images, segments, tuning, tunedRows);
  }

  private static Segment readSegment(
      Input in, IndexSpec spec, List<Image> images, BitSet unplaced) {
    int[] numbers = in.readIds(Input.ANY, images.size());
    int[] starts = in.readInts(numbers.length + 1);
    Metric metric = spec.with("metric", in.readString()).metric().orElseThrow();
    Rows rows = Rows.read(in);
    Input.check(
        numbers.length > 0 && starts[0] == 0 && starts[numbers.length] == rows.rows(), "segment");
    Input.check(metric == spec.metricFor(rows.type()), "metric");
    for (int i = 0; i < numbers.length; i++) {
      Image image = images.get(numbers[i]);
      Input.check(starts[i + 1] > starts[i], "image size");
      Input.check(i == 0 || numbers[i] > numbers[i - 1], "image order");
      if (!image.removed()) {
        Input.check(
            unplaced.nextSetBit(0) == numbers[i] && image.count() == starts[i + 1] - starts[i],
            "image table");
        unplaced.clear(numbers[i]);
        images.set(numbers[i], image.movedTo(rows, starts[i]));
      }
    }
    return new Segment(
            rows, BuiltIndex.read(in, MetricSpace.of(rows, metric)), numbers, starts, new BitSet())
        .markedFrom(images);
  }

  private static void writeImage(Image image, Output out) {
    out.writeInt(image.removed() ? REMOVED : image.count() == 0 ? EMPTY : INDEXED);
    if (image.removed()) {
      return;
    } else if (image.count() == 0) {
      image.source().write(out);
    } else {
      out.writeInt(image.count());
    }
    String name = image.name();
    out.writeBoolean(name != null);
    if (name != null) {
      out.writeString(name);
    }
    Keypoints points = image.keypoints();
    out.writeBoolean(points != null);
    if (points != null) {
      writeKeypoints(points, out);
    }
  }

  private static Image readImage(Input in, int state) {
    Rows source = state == EMPTY ? Rows.read(in) : Image.REMOVED.source();
    Input.check(source.rows() == 0, "empty image");
    int count = state == EMPTY ? 0 : in.readInt(1, Limits.MAX_ROWS, "image size");
    String name = in.readBoolean() ? in.readString() : null;
    Keypoints points =
        in.readBoolean()
            ? Keypoints.of(in.readFloats(2 * count), in.readFloats(count), in.readInts(count))
            : null;
    return new Image(source, 0, count, points, name, false);
  }

  private static void writeKeypoints(Keypoints points, Output out) {
    float[] xy = new float[2 * points.size()];
    float[] angles = new float[points.size()];
    int[] octaves = new int[points.size()];
    for (int i = 0; i < angles.length; i++) {
      xy[2 * i] = points.x(i);
      xy[2 * i + 1] = points.y(i);
      angles[i] = points.angle(i);
      octaves[i] = points.octave(i);
    }
    out.writeFloats(xy);
    out.writeFloats(angles);
    out.writeInts(octaves);
  }

  private static void writeTuning(Tuning tuning, Output out) {
    writePoint(new Tuning.Point(tuning.spec(), tuning.precision(), tuning.speedup()), out);
    out.writeLongs(
        new long[] {Double.doubleToLongBits(tuning.buildSeconds()), tuning.memoryBytes()});
    out.writeInt(tuning.frontier().size());
    tuning.frontier().forEach(point -> writePoint(point, out));
  }

  private static Tuning readTuning(Input in) {
    Tuning.Point chosen = readPoint(in);
    long[] costs = in.readLongs(2);
    List<Tuning.Point> frontier = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      frontier.add(readPoint(in));
    }
    return new Tuning(
        chosen.spec(),
        chosen.precision(),
        chosen.speedup(),
        Double.longBitsToDouble(costs[0]),
        costs[1],
        frontier);
  }

  private static void writePoint(Tuning.Point point, Output out) {
    out.writeString(point.spec().toString());
    out.writeLongs(
        new long[] {
          Double.doubleToLongBits(point.precision()), Double.doubleToLongBits(point.speedup())
        });
  }

  private static Tuning.Point readPoint(Input in) {
    IndexSpec spec = IndexSpec.parse(in.readString());
    long[] figures = in.readLongs(2);
    return new Tuning.Point(
        spec, Double.longBitsToDouble(figures[0]), Double.longBitsToDouble(figures[1]));
  }
}

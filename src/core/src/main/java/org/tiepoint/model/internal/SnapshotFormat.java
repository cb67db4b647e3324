package org.tiepoint.model.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import org.tiepoint.collection.internal.Image;
import org.tiepoint.collection.internal.ImageTable;
import org.tiepoint.collection.internal.Segment;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.collection.internal.Tuned;
import org.tiepoint.data.Metric;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.plan.BuiltIndex;
import org.tiepoint.kernel.internal.distance.MetricSpace;
import org.tiepoint.match.Keypoints;
import org.tiepoint.tune.Tuning;

/** The body of a model file. docs/model-format.md describes it. */
public final class SnapshotFormat {
  private static final int REMOVED = 0;
  private static final int EMPTY = 1;
  private static final int INDEXED = 2;

  private SnapshotFormat() {}

  public static void write(Snapshot snapshot, Output out) {
    out.writeString(snapshot.spec().toString());
    Tuned tuned = snapshot.tuned();
    out.writeBoolean(tuned != null);
    if (tuned != null) {
      out.writeInt(tuned.rows());
      writeTuning(tuned.tuning(), out);
    }
    out.writeInt(snapshot.images().size());
    int[] present = snapshot.images().present();
    out.writeInts(present);
    for (int number : present) {
      writeImage(snapshot.image(number), out);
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

  public static Snapshot read(Input in, int version) {
    IndexSpec spec = StoredSpecs.parse(in.readString());
    boolean isTuned = in.readBoolean();
    int tunedRows = isTuned ? in.readInt() : 0;
    Tuning tuning = isTuned ? readTuning(in) : null;
    TreeMap<Integer, Image> images = new TreeMap<>();
    int imageCount =
        version == 1 ? readAllImages(in, images) : readPresentImages(in, version, images);
    Queue<Integer> unplaced = new ArrayDeque<>(images.keySet());
    unplaced.removeIf(number -> requireNonNull(images.get(number)).count() == 0);
    List<Segment> segments = new ArrayList<>();
    for (int left = in.readCount(Integer.BYTES); left > 0; left--) {
      Segment segment = readSegment(in, version, spec, imageCount, images, unplaced);
      if (!segments.isEmpty()) {
        Segment last = segments.get(segments.size() - 1);
        segment.rows().checkComparable("a segment", last.rows(), "the one before");
        Input.check(segment.images()[0] > last.images()[last.images().length - 1], "image order");
      }
      segments.add(segment);
    }
    Input.check(unplaced.isEmpty(), "image table");
    ImageTable table = ImageTable.of(imageCount, images);
    segments.replaceAll(segment -> segment.markedFrom(table));
    Rows kind = segments.isEmpty() ? null : segments.get(0).rows().slice(0, 0);
    return Snapshot.of(
        spec, table, segments, tuning == null ? null : new Tuned(tuning, tunedRows, kind));
  }

  /** Format 1 lists removed images too, and has no landmarks. Returns the count of numbers. */
  private static int readAllImages(Input in, Map<Integer, Image> into) {
    int count = in.readCount(Integer.BYTES);
    for (int number = 0; number < count; number++) {
      int state = in.readInt(REMOVED, INDEXED, "image state");
      if (state != REMOVED) {
        into.put(number, readImage(in, state, 1));
      }
    }
    return count;
  }

  private static int readPresentImages(Input in, int version, Map<Integer, Image> into) {
    int count = in.readInt(0, Integer.MAX_VALUE, "image count");
    int last = -1;
    for (int number : in.readIds(Input.ANY, count)) {
      Input.check(number > last, "image order");
      into.put(number, readImage(in, in.readInt(EMPTY, INDEXED, "image state"), version));
      last = number;
    }
    return count;
  }

  private static Segment readSegment(
      Input in,
      int version,
      IndexSpec spec,
      int imageCount,
      Map<Integer, Image> images,
      Queue<Integer> unplaced) {
    int[] numbers = in.readIds(Input.ANY, imageCount);
    int[] starts = in.readInts(numbers.length + 1);
    Metric metric = spec.with("metric", in.readString()).metric().get();
    Rows rows = Rows.read(in);
    Input.check(
        numbers.length > 0 && starts[0] == 0 && starts[numbers.length] == rows.rows(), "segment");
    Input.check(metric == spec.metricFor(rows.type()), "metric");
    for (int i = 0; i < numbers.length; i++) {
      Image image = images.get(numbers[i]);
      Input.check(starts[i + 1] > starts[i], "image size");
      Input.check(i == 0 || numbers[i] > numbers[i - 1], "image order");
      if (image != null) {
        Input.check(
            Objects.equals(unplaced.poll(), numbers[i])
                && image.count() == starts[i + 1] - starts[i],
            "image table");
        images.put(numbers[i], image.movedTo(rows, starts[i]));
      }
    }
    MetricSpace space = MetricSpace.of(rows, metric);
    BuiltIndex built =
        version < 3 ? OlderIndexes.read(in, space, spec) : BuiltIndex.read(in, space);
    return new Segment(rows, built, numbers, starts, new BitSet());
  }

  private static void writeImage(Image image, Output out) {
    out.writeInt(image.count() == 0 ? EMPTY : INDEXED);
    if (image.count() == 0) {
      image.source().write(out);
    } else {
      out.writeInt(image.count());
    }
    out.writeOptional(image.name());
    Keypoints points = image.keypoints();
    out.writeBoolean(points != null);
    if (points != null) {
      writeKeypoints(points, out);
    }
    int[] landmarks = image.landmarks();
    out.writeBoolean(landmarks != null);
    if (landmarks != null) {
      out.writeInts(landmarks);
    }
    out.writeOptional(image.note());
  }

  private static Image readImage(Input in, int state, int version) {
    Rows source = state == EMPTY ? Rows.read(in) : Image.REMOVED.source();
    Input.check(source.rows() == 0, "empty image");
    int count = state == EMPTY ? 0 : in.readInt(1, Limits.MAX_ROWS, "image size");
    String name = in.readOptional();
    Keypoints points = in.readBoolean() ? readKeypoints(in, count, version) : null;
    int[] landmarks = version > 1 && in.readBoolean() ? in.readInts(count) : null;
    String note = version > 2 ? in.readOptional() : null;
    return new Image(source, 0, count, points, name, landmarks, note, false);
  }

  private static Keypoints readKeypoints(Input in, int count, int version) {
    Keypoints points =
        Keypoints.of(in.readFloats(2 * count), in.readFloats(count), in.readInts(count));
    return version > 2 && in.readBoolean() ? points.withDiameters(in.readFloats(count)) : points;
  }

  private static void writeKeypoints(Keypoints points, Output out) {
    float[] xy = new float[2 * points.size()];
    float[] angles = new float[points.size()];
    int[] octaves = new int[points.size()];
    float[] diameters = new float[points.size()];
    for (int i = 0; i < angles.length; i++) {
      xy[2 * i] = points.x(i);
      xy[2 * i + 1] = points.y(i);
      angles[i] = points.angle(i);
      octaves[i] = points.octave(i);
      diameters[i] = points.diameter(i);
    }
    out.writeFloats(xy);
    out.writeFloats(angles);
    out.writeInts(octaves);
    out.writeBoolean(points.hasDiameters());
    if (points.hasDiameters()) {
      out.writeFloats(diameters);
    }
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
    IndexSpec spec = StoredSpecs.parse(in.readString());
    long[] figures = in.readLongs(2);
    return new Tuning.Point(
        spec, Double.longBitsToDouble(figures[0]), Double.longBitsToDouble(figures[1]));
  }
}

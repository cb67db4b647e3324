package org.tiepoint.spark.internal;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.model.Model;

/** The index of one partition. Spark spills or moves it as a model, so it is not built again. */
@DefaultSerializer(JavaSerializer.class)
public final class Shard implements Serializable {
  private static final long serialVersionUID = 1;

  private transient Matcher matcher;

  /** The id of each of the matcher's images. */
  final long[] ids;

  private Shard(Matcher matcher) {
    this.matcher = matcher;
    this.ids =
        IntStream.range(0, matcher.imageCount())
            .mapToObj(image -> matcher.image(image).flatMap(Features::name).orElseThrow())
            .mapToLong(Long::parseLong)
            .toArray();
  }

  public static Shard build(Iterator<PackedImage> images, String spec) {
    Matcher matcher = untrained(images, spec);
    matcher.train();
    return new Shard(matcher);
  }

  /** Adds in the order of the ids, so that ties fall as they do in the merge. */
  static Matcher untrained(Iterator<PackedImage> images, String spec) {
    List<PackedImage> sorted = new ArrayList<>();
    images.forEachRemaining(sorted::add);
    sorted.sort(Comparator.comparingLong(image -> image.id));
    Matcher matcher = Tasks.onOwnCores(Matcher.create(spec));
    matcher.addAll(sorted.stream().map(PackedImage::features).toList());
    return matcher;
  }

  static Shard read(InputStream in, long size, String name) {
    return new Shard(Model.read(in, size, name));
  }

  void write(OutputStream out) {
    Model.write(matcher, out);
  }

  Matcher matcher() {
    return Tasks.onOwnCores(matcher);
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    // Counted first, since a model may be too large for an array.
    CountingOutputStream size = new CountingOutputStream(OutputStream.nullOutputStream());
    write(size);
    out.writeLong(size.getByteCount());
    write(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    matcher = Model.read(in, in.readLong(), "a cached shard");
  }
}

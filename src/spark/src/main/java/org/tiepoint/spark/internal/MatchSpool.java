package org.tiepoint.spark.internal;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.tiepoint.match.Match;

/**
 * Holds a block pair's matches in a temporary file. Core pushes matches and Spark pulls rows, and
 * there may be more of them than fit in memory.
 */
final class MatchSpool {
  private final FileChannel file;
  private final DataOutputStream out;
  private long count;

  MatchSpool() throws IOException {
    FileChannel opened =
        FileChannel.open(
            Files.createTempFile("tiepoint", ".matches"), READ, WRITE, DELETE_ON_CLOSE);
    TaskCompletionListener cleanUp = task -> IOUtils.closeQuietly(opened);
    TaskContext.get().addTaskCompletionListener(cleanUp);
    file = opened;
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
  }

  void add(long query, long train, List<Match> matches) {
    try {
      for (Match match : matches) {
        out.writeLong(query);
        out.writeInt(match.query());
        out.writeLong(train);
        out.writeInt(match.row());
        out.writeFloat(match.distance());
      }
      count += matches.size();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot hold matches in java.io.tmpdir: " + e.getMessage(), e);
    }
  }

  /** The file goes with the last row, since one task may match many block pairs. */
  Iterator<Row> rows() throws IOException {
    out.flush();
    DataInputStream in =
        new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
    if (count == 0) {
      file.close();
    }
    return LongStream.rangeClosed(1, count)
        .mapToObj(number -> read(in, number == count))
        .iterator();
  }

  private Row read(DataInputStream in, boolean last) {
    try {
      Row row =
          RowFactory.create(
              in.readLong(), in.readInt(), in.readLong(), in.readInt(), in.readFloat());
      if (last) {
        file.close();
      }
      return row;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

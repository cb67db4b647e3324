package org.tiepoint.model;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Snapshot;
import org.tiepoint.data.internal.io.AtomicFile;
import org.tiepoint.data.internal.io.Input;
import org.tiepoint.data.internal.io.Output;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.model.internal.SnapshotFormat;

/**
 * Saves and loads a trained matcher as one {@code .tpm} file: its images, landmark ids, index and
 * tuned settings. Loading neither tunes nor rebuilds, and gives the same matches on any machine.
 * Every failure is an {@link UncheckedIOException} that names the file and the cause.
 */
public final class Model {
  /** The magic, "TIEPOINT", as two little-endian ints. */
  private static final int TIEP = 0x50454954;

  private static final int OINT = 0x544E494F;
  private static final int VERSION = 3;
  private static final int MAX_CAUSE = 250;

  private Model() {}

  /**
   * Trains the matcher if needed and saves it, with nothing of the images that were removed. A save
   * that fails leaves an older file whole.
   */
  public static void saveModel(Matcher matcher, Path file) {
    compacted(matcher);
    AtomicFile.write(file, out -> write(matcher, out));
  }

  /** Loads a matcher. */
  public static Matcher loadModel(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      return read(
          new BufferedInputStream(Channels.newInputStream(channel)),
          channel.size(),
          file.toString());
    } catch (IOException e) {
      throw AtomicFile.failure("read", file, e);
    }
  }

  /** Writes a model to a stream, which stays open. */
  public static void write(Matcher matcher, OutputStream stream) {
    Snapshot snapshot = compacted(matcher);
    Output out = new Output(stream);
    out.writeInt(TIEP);
    out.writeInt(OINT);
    out.writeInt(VERSION);
    // The complement tells a damaged version from a later one.
    out.writeInt(~VERSION);
    SnapshotFormat.write(snapshot, out);
    out.writeOptional(MatcherAccess.storeOf(matcher).note());
    out.finish();
  }

  private static Snapshot compacted(Matcher matcher) {
    return MatcherAccess.storeOf(matcher).trainer().compacted(MatcherAccess.workersOf(matcher));
  }

  /**
   * Reads a model from a stream, which stays open.
   *
   * @param size the length of the model in bytes, which bounds every allocation
   * @param name what to call the model in messages
   */
  public static Matcher read(InputStream stream, long size, String name) {
    Content content = readContent(new Input(stream, size), size, name);
    Matcher matcher = Matcher.create(content.snapshot.spec());
    MatcherAccess.storeOf(matcher).adopt(content.snapshot);
    MatcherAccess.storeOf(matcher).setNote(content.note);
    return matcher;
  }

  private record Content(Snapshot snapshot, @Nullable String note) {}

  private static Content readContent(Input in, long size, String name) {
    try {
      int version = readHeader(in, size);
      checkFitsHeap(size);
      Snapshot snapshot = SnapshotFormat.read(in, version);
      String note = version > 2 ? in.readOptional() : null;
      in.finish();
      return new Content(snapshot, note);
    } catch (IOException e) {
      throw AtomicFile.failure("read", name, e);
    } catch (UncheckedIOException e) {
      throw AtomicFile.failure("read", name, requireNonNull(e.getCause()));
    } catch (IllegalArgumentException e) {
      String cause = "the model is damaged (" + printable(String.valueOf(e.getMessage())) + ")";
      throw AtomicFile.failure("read", name, new IOException(cause, e));
    }
  }

  /** A cause may quote damaged text, of any length and content. */
  private static String printable(String cause) {
    String brief = cause.length() > MAX_CAUSE ? cause.substring(0, MAX_CAUSE) + "..." : cause;
    return brief.replaceAll("\\p{C}", "?");
  }

  private static void checkFitsHeap(long size) throws IOException {
    long heap = Runtime.getRuntime().maxMemory();
    if (size > heap) {
      throw new IOException(
          "its " + size + " bytes do not fit the heap of " + heap + "; raise -Xmx");
    }
  }

  /** Returns the format version. */
  private static int readHeader(Input in, long size) throws IOException {
    if (size < Long.BYTES) {
      throw new IOException(
          "it has only " + size + " bytes, so it is truncated or not a Tiepoint model");
    } else if (in.readInt() != TIEP || in.readInt() != OINT) {
      throw new IOException("it is not a Tiepoint model");
    }
    int version = in.readInt();
    int complement = in.readInt();
    if (version > VERSION) {
      throw new IOException(
          "it has format version "
              + version
              + ", which is newer than this Tiepoint's "
              + VERSION
              + (complement == ~version ? "; upgrade Tiepoint" : ", or else it is damaged"));
    }
    Input.check(version >= 1 && complement == ~version, "format version");
    return version;
  }
}

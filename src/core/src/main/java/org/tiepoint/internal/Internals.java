package org.tiepoint.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tiepoint.collection.internal.Image;
import org.tiepoint.collection.internal.ImageTable;
import org.tiepoint.collection.internal.PairMask;
import org.tiepoint.data.Descriptors;
import org.tiepoint.data.internal.ByteRows;
import org.tiepoint.data.internal.Limits;
import org.tiepoint.data.internal.Rows;
import org.tiepoint.data.internal.Workers;
import org.tiepoint.data.internal.io.AtomicFile;
import org.tiepoint.index.IndexSpec;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;
import org.tiepoint.index.internal.plan.Families;
import org.tiepoint.kernel.internal.simd.KernelSet;
import org.tiepoint.match.Features;
import org.tiepoint.match.Matcher;
import org.tiepoint.match.PairFilter;
import org.tiepoint.match.internal.MatcherAccess;
import org.tiepoint.model.internal.StoredSpecs;
import org.tiepoint.verify.internal.Learned;

/**
 * The one door to core's internals for Tiepoint's other modules. No internal type passes through
 * it. What a user would need as well belongs in the API instead.
 */
public final class Internals {
  /** Produces a file's new content. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The body of a loop, for the items from one up to another. */
  public interface Loop extends Workers.Range {
    @Override
    void run(int from, int to);
  }

  private Internals() {}

  /** Shares a loop among a matcher's threads, in parts of at least so many items. */
  public static void share(Matcher matcher, int count, int least, Loop body) {
    MatcherAccess.workersOf(matcher).ranges(count, least, Integer.MAX_VALUE, body);
  }

  /** Replaces a file all at once, so that a kill or a full disk leaves the old one whole. */
  public static void write(Path file, Content content) {
    AtomicFile.write(file, content::writeTo);
  }

  /** Refuses an existing file that is read-only, or is not a regular one. */
  public static void checkReplaceable(Path file) throws IOException {
    AtomicFile.checkReplaceable(file);
  }

  /** "cannot VERB FILE: REASON", as every failure on a file is worded. */
  public static UncheckedIOException failure(String verb, Object file, IOException cause) {
    return AtomicFile.failure(verb, file, cause);
  }

  /** Refuses descriptors of a size beyond the limits, before anything is allocated for them. */
  public static void checkShape(long rows, long width) {
    Limits.checkShape(rows, width);
  }

  /** Refuses descriptors that cannot be compared, calling them by these names. */
  public static void checkComparable(
      Descriptors one, String name, Descriptors other, String otherName) {
    Rows.of(one).checkComparable(name, Rows.of(other), otherName);
  }

  /** Whether a value takes one byte, as it does also in floats that were all whole, 0 to 255. */
  public static boolean isHeldAsBytes(Descriptors descriptors) {
    return descriptors instanceof ByteRows;
  }

  /** A copy of the values of descriptors that are {@linkplain #isHeldAsBytes held as bytes}. */
  public static byte[] heldBytes(Descriptors descriptors) {
    return ((ByteRows) descriptors).unpack();
  }

  /** Whether these seem to be the features of a network, which want no strict ratio test. */
  public static boolean isLearned(Features features) {
    return Learned.describes(features);
  }

  /** The ratio that suits these features. */
  public static float ratioFor(Features features) {
    return Learned.ratioFor(features);
  }

  /** Which kernels this JVM runs, and why. */
  public static String kernels() {
    return KernelSet.describe();
  }

  /** Parses a spec from a file, which an earlier release may have written. */
  public static IndexSpec storedSpec(String text) {
    return StoredSpecs.parse(text);
  }

  /** The spec of this text, with the metric and seed of another. */
  public static IndexSpec specLike(IndexSpec other, String text) {
    return Families.like(other, text);
  }

  /** An approximate index's spec, with the setting that trades time for recall multiplied. */
  public static IndexSpec scaleEffort(IndexSpec spec, double factor) {
    Param effort = requireNonNull(SpecTable.effort(spec.name()));
    return effort.set(spec, factor * effort.of(spec));
  }

  /**
   * A filter from bit sets of allowed rows, by image and then by query. A null image allows all.
   */
  public static PairFilter mask(long[] @Nullable [][] allowedRows) {
    return new PairMask(allowedRows);
  }

  /** Lets a new matcher's images go before it trains, if the caller holds them no longer. */
  public static void joinRows(Matcher matcher) {
    MatcherAccess.storeOf(matcher).joinRows();
  }

  /** Changes a matcher's index in place, keeping its images. */
  public static void setSpec(Matcher matcher, IndexSpec spec) {
    MatcherAccess.storeOf(matcher).setSpec(spec);
  }

  /** The text that a model holds for the command, if any. */
  public static @Nullable String note(Matcher matcher) {
    return MatcherAccess.storeOf(matcher).note();
  }

  public static void setNote(Matcher matcher, String note) {
    MatcherAccess.storeOf(matcher).setNote(note);
  }

  /** The text that a model holds of one image for the command. It goes when the image does. */
  public static @Nullable String note(Matcher matcher, int image) {
    return MatcherAccess.storeOf(matcher).image(image).note();
  }

  /** Sets the name and the note of an image that has not been removed. */
  public static void describe(Matcher matcher, int image, String name, @Nullable String note) {
    MatcherAccess.storeOf(matcher).describe(image, name, note);
  }

  /** The rows of the largest image, at a cost that removed images do not add to. */
  public static int mostImageRows(Matcher matcher) {
    ImageTable images = MatcherAccess.storeOf(matcher).images();
    int most = 0;
    for (int number : images.present()) {
      most = Math.max(most, images.get(number).count());
    }
    return most;
  }

  /** The rows in each image at one moment; -1 for a removed one. */
  public static int[] imageRows(Matcher matcher) {
    List<Image> images = MatcherAccess.storeOf(matcher).images();
    int[] rows = new int[images.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = images.get(i).removed() ? -1 : images.get(i).count();
    }
    return rows;
  }

  /** The descriptors of each image at one moment; no rows for a removed one. */
  public static List<Descriptors> imageDescriptors(Matcher matcher) {
    List<Descriptors> descriptors = new ArrayList<>();
    for (Image image : MatcherAccess.storeOf(matcher).images()) {
      descriptors.add(image.features().descriptors());
    }
    return descriptors;
  }
}

package org.tiepoint.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tiepoint.compat.internal.Binding;
import org.tiepoint.data.Descriptors;
import org.tiepoint.match.Match;
import org.tiepoint.match.MatchOptions;
import org.tiepoint.match.Matcher;

/** One binding as the contract suite drives it. M is its matrix class and D its matcher class. */
public interface Adapter<M, D> {
  Binding<M> binding();

  Class<? extends RuntimeException> refusal();

  D withIndex(String spec);

  D byName(String name);

  D byCode(int code);

  D bruteForce(int norm, boolean crossCheck);

  D nativeBruteForce(int norm, boolean crossCheck);

  D load(Path model);

  D loadBruteForce(Path model, boolean crossCheck);

  default void saveModel(D matcher, Path model) {
    call(matcher, "saveModel", model);
  }

  default Matcher core(D matcher) {
    return (Matcher) call(matcher, "core");
  }

  D copy(D matcher, boolean withoutImages);

  void add(D matcher, List<M> images);

  List<M> trainDescriptors(D matcher);

  /**
   * A null train matrix selects the collection form; in the pair form there is one mask or none.
   */
  List<List<Match>> knn(D matcher, M query, M train, int k, List<M> masks, boolean compact);

  List<List<Match>> radius(
      D matcher, M query, M train, float radius, List<M> masks, boolean compact);

  List<Match> match(D matcher, M query, M train, List<M> masks);

  List<Match> ratio(D matcher, M query, M train, float ratio);

  /** The forms that take options, with keypoints made up or without any. */
  List<Match> filtered(
      D matcher, M query, M train, boolean keypoints, MatchOptions options, List<M> masks);

  M matrix(Descriptors descriptors);

  M blank();

  M zeros(int rows, int columns, int type);

  M columns(M matrix, int from, int to);

  void release(M matrix);

  /** Descriptors of a file in test-images. */
  M describe(String image, String detector);

  /** The detectors of this build, each with its norm. */
  Map<String, Integer> detectors();

  /** Calls a public method by name, since the two matchers have no type in common that has ours. */
  default Object call(D matcher, String name, Object... arguments) {
    Method method =
        Stream.of(matcher.getClass().getMethods())
            .filter(m -> m.getName().equals(name) && m.getParameterCount() == arguments.length)
            .filter(
                m ->
                    IntStream.range(0, arguments.length)
                        .allMatch(i -> m.getParameterTypes()[i].isInstance(arguments[i])))
            .findFirst()
            .orElseThrow();
    try {
      return method.invoke(matcher, arguments);
    } catch (InvocationTargetException e) {
      throw (RuntimeException) e.getCause();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  static String testImage(String name) {
    return Path.of(System.getProperty("tiepoint.root"), "test-images").resolve(name).toString();
  }
}

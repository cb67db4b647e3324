package org.tiepoint.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tiepoint.data.Metric;
import org.tiepoint.index.internal.Param;
import org.tiepoint.index.internal.SpecTable;

class TypedSpecTest {
  static Stream<String> names() {
    return Stream.concat(Stream.of(SpecTable.TUNED), SpecTable.INDEXES.stream());
  }

  @ParameterizedTest
  @MethodSource("names")
  void eachIndexHasAFactoryAndEachSettingAMethod(String name) throws ReflectiveOperationException {
    Method factory = IndexSpec.class.getMethod(camelCase(name));
    Object spec = factory.invoke(null);
    assertThat(spec).isEqualTo(IndexSpec.parse(name));
    List<Method> setters =
        Stream.of(factory.getReturnType().getMethods())
            .filter(method -> !Modifier.isStatic(method.getModifiers()))
            .filter(method -> !method.getDeclaringClass().isAssignableFrom(IndexSpec.class))
            .toList();
    List<Param> params = SpecTable.params(name);
    assertThat(setters)
        .map(Method::getName)
        .containsExactlyInAnyOrderElementsOf(params.stream().map(p -> camelCase(p.key())).toList());
    for (Param param : params) {
      Method setter =
          setters.stream().filter(m -> m.getName().equals(camelCase(param.key()))).findAny().get();
      assertThat(setter.getReturnType()).isEqualTo(factory.getReturnType());
      List<?> values = values(param, setter.getParameterTypes()[0]);
      if (!param.choices().isEmpty()) {
        assertThat(values)
            .map(Object::toString)
            .containsExactlyInAnyOrderElementsOf(param.choices());
      }
      for (Object value : values) {
        assertThat(setter.invoke(spec, value))
            .isEqualTo(IndexSpec.parse(name + "(" + param.key() + "=" + value + ")"));
      }
    }
  }

  private static List<?> values(Param param, Class<?> type) {
    if (!param.choices().isEmpty()) {
      return type == boolean.class ? List.of(false, true) : List.of(type.getEnumConstants());
    } else if (param.kind() == Param.Kind.REAL) {
      assertThat(type).as(param.key()).isEqualTo(double.class);
      return List.of(param.min(), param.max());
    }
    assertThat(type).as(param.key()).isEqualTo(int.class);
    return List.of((int) param.min(), (int) param.max());
  }

  private static String camelCase(String key) {
    return Pattern.compile("[-_](.)")
        .matcher(key)
        .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
  }

  @Test
  void settingsChainAndAreChecked() {
    KdForestSpec four = IndexSpec.kdForest().trees(4);
    assertThat(four.checks(-1).with(Metric.L1).withSeed(Long.MAX_VALUE))
        .hasToString("kd-forest(trees=4,checks=-1,metric=l1,seed=9223372036854775807)");
    assertThat(four).hasSameHashCodeAs(IndexSpec.parse("kd-forest(trees=4)"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> four.trees(0))
        .withMessageContaining("trees must be");
  }
}

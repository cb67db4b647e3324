package org.tiepoint;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysFalse;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tiepoint.match.Features;
import org.tiepoint.match.Keypoints;
import org.tiepoint.match.PairFilter;

class LayeringTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.tiepoint");

  /** A collection holds and filters these, which the API declares beside the matcher. */
  private static final DescribedPredicate<JavaClass> WHAT_USERS_ADD =
      belongToAnyOf(Features.class, Keypoints.class, PairFilter.class);

  @Test
  void importsRunOneWay() {
    List<String> topDown =
        List.of(
                "model",
                "verify",
                "match",
                "collection",
                "tune",
                "index",
                "search",
                "kernel",
                "data")
            .stream()
            .map(layer -> "org.tiepoint." + layer + "..")
            .toList();
    for (int layer = 1; layer < topDown.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(topDown.get(layer))
          .should()
          .dependOnClassesThat(
              resideInAnyPackage(topDown.subList(0, layer).toArray(String[]::new))
                  .and(
                      not(
                          topDown.get(layer).contains("collection")
                              ? WHAT_USERS_ADD
                              : alwaysFalse())))
          .check(CORE);
    }
  }

  @Test
  void aSpecKnowsNoIndex() {
    noClasses()
        .that()
        .resideInAnyPackage("org.tiepoint.index", "org.tiepoint.index.internal")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.tiepoint.index.internal.*..")
        .check(CORE);
  }

  /** The API's types are the words that internals use, and its methods call them; that aside. */
  @Test
  void noTwoPackagesDependOnEachOther() {
    slices()
        .matching("org.tiepoint.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(resideOutsideOfPackage("..internal.."), resideInAPackage("..internal.."))
        .check(CORE);
  }

  @Test
  void thePublicClassesShowNothingInternal() throws ClassNotFoundException {
    List<String> signatures = new ArrayList<>();
    for (JavaClass imported : CORE.that(resideOutsideOfPackage("..internal.."))) {
      Class<?> type = Class.forName(imported.getName(), false, getClass().getClassLoader());
      if (Modifier.isPublic(type.getModifiers())) {
        signatures.add(type + " extends " + type.getGenericSuperclass());
        signatures.add(type + " implements " + List.of(type.getGenericInterfaces()));
        Stream.of(type.getConstructors()).forEach(each -> signatures.add(each.toGenericString()));
        Stream.of(type.getMethods()).forEach(each -> signatures.add(each.toGenericString()));
        Stream.of(type.getFields()).forEach(each -> signatures.add(each.toGenericString()));
      }
    }
    assertThat(signatures).isNotEmpty().noneMatch(signature -> signature.contains(".internal."));
  }

  @Test
  void onlyTheTileShapeAsksWhichKernelsServe() {
    noClasses()
        .that()
        .doNotHaveSimpleName("KernelHints")
        .should()
        .callMethodWhere(target(name("isVector")))
        .check(CORE);
  }

  /** Warming only times kernels that give the same bits, so it cannot change a result. */
  @Test
  void onlyTheTunerReadsAClock() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.tiepoint.tune..")
        .and()
        .doNotHaveSimpleName("WarmUp")
        // They time only when helper threads start and how long idle ones stay awake.
        .and()
        .haveNameNotMatching(".*\\.Workers(\\$Job)?")
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("java.time..")
        .check(CORE);
  }

  @Test
  void everyRandomChoiceIsSeeded() {
    noClasses()
        .should()
        .callConstructor(SplittableRandom.class)
        .orShould()
        .callConstructor(Random.class)
        .orShould()
        .callMethod(Math.class, "random")
        .orShould()
        .callMethod(ThreadLocalRandom.class, "current")
        .check(CORE);
  }

  @Test
  void coreKnowsNoOpenCv() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.opencv..", "org.bytedeco..", "nu.pattern..")
        .check(CORE);
  }

  @Test
  void onlyTheVectorKernelsNeedTheIncubatorModule() {
    noClasses()
        .that()
        .doNotHaveSimpleName("VectorKernels")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(CORE);
  }
}

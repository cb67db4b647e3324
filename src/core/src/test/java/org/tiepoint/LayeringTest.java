package org.tiepoint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.tiepoint");

  @Test
  void importsRunOneWay() {
    List<String> topDown =
        List.of("model", "match", "tune", "index", "kernel", "data").stream()
            .map(layer -> "org.tiepoint." + layer + "..")
            .toList();
    for (int layer = 1; layer < topDown.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(topDown.get(layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(topDown.subList(0, layer).toArray(String[]::new))
          .check(CORE);
    }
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

package org.tiepoint.spark;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips tests on a JDK where Spark cannot run, and says so: Surefire prints no reasons. */
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsSpark.Condition.class)
@interface NeedsSpark {
  final class Condition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      int jdk = Runtime.version().feature();
      if (jdk < 23) {
        return ConditionEvaluationResult.enabled("Spark runs on JDK " + jdk);
      }
      String reason = "Spark 4.0 does not run on JDK " + jdk + "; use 17 or 21";
      System.out.println("Skipping " + context.getDisplayName() + ": " + reason);
      return ConditionEvaluationResult.disabled(reason);
    }
  }
}

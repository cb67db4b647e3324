package org.tiepoint.spark.internal;

import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns of pairs and results. */
public final class Columns {
  public static final StructType PAIR =
      new StructType().add("query_image", LongType, false).add("train_image", LongType, false);

  public static final StructType MATCH =
      new StructType()
          .add("query_image", LongType, false)
          .add("query_row", IntegerType, false)
          .add("train_image", LongType, false)
          .add("train_row", IntegerType, false)
          .add("distance", FloatType, false);

  static final StructType NEIGHBOR = MATCH.add("rank", IntegerType, false);

  private Columns() {}

  /**
   * The wanted columns in their order, with names in any case, as Spark takes them. Whole numbers
   * become longs. A nullable column may be missing or of any type, since writers cannot infer the
   * type of a column of nulls; its values are checked when they are read.
   */
  public static Dataset<Row> select(Dataset<Row> given, StructType wanted, String what) {
    return given.select(
        Arrays.stream(wanted.fields()).map(f -> column(given, f, what)).toArray(Column[]::new));
  }

  private static Column column(Dataset<Row> given, StructField wanted, String what) {
    Optional<StructField> found =
        Arrays.stream(given.schema().fields())
            .filter(field -> field.name().equalsIgnoreCase(wanted.name()))
            .max(Comparator.comparing(field -> field.name().equals(wanted.name())));
    if (wanted.nullable()) {
      return found.map(field -> given.col(field.name())).orElse(lit(null).cast(wanted.dataType()));
    }
    DataType type = wanted.dataType().equals(IntegerType) ? LongType : wanted.dataType();
    if (found.isPresent() && Cast.canUpCast(found.get().dataType(), type)) {
      return given.col(found.get().name()).cast(type);
    }
    throw new IllegalArgumentException(
        "%s need a column %s of type %s, but have %s"
            .formatted(
                what,
                wanted.name(),
                wanted.dataType().simpleString(),
                given.schema().simpleString()));
  }
}

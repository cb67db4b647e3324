package org.tiepoint.spark.internal;

import static org.apache.spark.sql.types.DataTypes.FloatType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.LongType;

import java.util.Arrays;
import java.util.List;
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

  /** The wanted columns in their order, widened where that loses nothing. */
  public static Dataset<Row> select(Dataset<Row> given, StructType wanted, String what) {
    return given.select(
        Arrays.stream(wanted.fields()).map(f -> column(given, f, what)).toArray(Column[]::new));
  }

  private static Column column(Dataset<Row> given, StructField wanted, String what) {
    if (List.of(given.columns()).contains(wanted.name())) {
      DataType type = given.schema().apply(wanted.name()).dataType();
      if (Cast.canUpCast(type, wanted.dataType())) {
        return given.col(wanted.name()).cast(wanted.dataType());
      }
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

package dev.arrowsmith.spark;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;

/**
 * Turns records into DataFrames and back, by their {@link ArrowCodec}.
 *
 * <p>A value arrives exactly or not at all. A type that does not fit is refused by these methods; a value that does not
 * fit fails its job, with an {@link ArrowException} as the cause. A task leaves no native memory behind, however it
 * ends. Records need not be serializable.
 */
public final class ArrowSpark {
    private ArrowSpark() {}

    /**
     * Returns a DataFrame that scans records as columns.
     *
     * @param partitions how many partitions there are
     * @param source opens the partition of a given index, from 0. It runs on an executor, each time that Spark needs
     *     the partition, and should give the same records each time. The stream is read lazily, and always closed.
     * @throws ArrowException {@code TYPE} if Spark has no type for a column
     */
    public static <T> Dataset<Row> toDataFrame(
            SparkSession spark, ArrowCodec<T> codec, int partitions, Function<Integer, Stream<T>> source) {
        if (partitions < 0) {
            throw new IllegalArgumentException("partitions is negative: " + partitions);
        }
        requireNonNull(source, "source");
        return SparkInternals.scan(spark, new RecordTable<>(schema(spark, codec), codec, partitions, source));
    }

    /**
     * Returns a DataFrame of an RDD's records, with the same partitions.
     *
     * @throws ArrowException {@code TYPE} if Spark has no type for a column
     */
    public static <T> Dataset<Row> toDataFrame(SparkSession spark, ArrowCodec<T> codec, JavaRDD<T> records) {
        StructType schema = schema(spark, codec);
        JavaRDD<InternalRow> rows = records.mapPartitionsWithIndex(
                (index, partition) -> ColumnarBatches.rows(codec, index, partition), false);
        return SparkInternals.wrap(spark, rows, schema);
    }

    /**
     * Returns a DataFrame's rows as records, with the same partitions. Columns match as on any import, and Spark does
     * not compute those that the record ignores.
     *
     * @throws ArrowException {@code TYPE} if a column is missing, ambiguous or of the wrong type
     */
    public static <T> JavaRDD<T> toRecords(Dataset<?> frame, ArrowCodec<T> codec) {
        Projection projection = Projection.of(frame, codec);
        StructType schema = projection.schema();
        return SparkInternals.rows(projection.frame())
                .mapPartitionsWithIndex(
                        (index, rows) -> RecordBatches.read(codec, schema, rows, "partition " + index), false);
    }

    /**
     * Runs a DataFrame and returns all its rows to the driver, as a new, modifiable list of records.
     *
     * @throws ArrowException as {@link #toRecords} does, and for a value that the record cannot hold
     */
    public static <T> List<T> collect(Dataset<?> frame, ArrowCodec<T> codec) {
        Projection projection = Projection.of(frame, codec);
        List<InternalRow> rows = SparkInternals.collect(projection.frame());
        List<T> records = new ArrayList<>(rows.size());
        RecordBatches.read(codec, projection.schema(), rows.iterator(), "the result")
                .forEachRemaining(records::add);
        return records;
    }

    private static StructType schema(SparkSession spark, ArrowCodec<?> codec) {
        return new SparkTypes(SparkInternals.hasTimeType(spark)).struct((Field) codec.field(), "");
    }
}

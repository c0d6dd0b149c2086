package dev.arrowsmith.spark;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.record.TypedCodec;
import dev.arrowsmith.internal.schema.Field;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The columns of a DataFrame that a codec reads.
 *
 * @param frame those columns, under names that need no quoting
 * @param schema their own names and types
 */
record Projection(Dataset<Row> frame, StructType schema) {
    /** Refuses, before any job runs, a DataFrame that the codec cannot read. */
    static Projection of(Dataset<?> frame, ArrowCodec<?> codec) {
        StructField[] fields = frame.schema().fields();
        int[] read = columnsRead(codec, fields);
        StructType schema =
                new StructType(Arrays.stream(read).mapToObj(i -> fields[i]).toArray(StructField[]::new));
        requireReadable(ArrowFields.of(schema, ""), codec);

        String[] aliases = new String[fields.length];
        Arrays.setAll(aliases, i -> "c" + i);
        Column[] kept =
                Arrays.stream(read).mapToObj(i -> functions.col(aliases[i])).toArray(Column[]::new);
        return new Projection(frame.toDF(aliases).select(kept), schema);
    }

    /** An import judges a type only at its first value, but Spark's types are no guesses. */
    private static void requireReadable(Field schema, ArrowCodec<?> codec) {
        if (codec instanceof TypedCodec<?> typed) {
            typed.type().requireMatching(schema);
            return;
        }
        try (RowBatch empty = new RowBatch(schema, 0)) {
            empty.toRecords(codec);
        }
    }

    /** A codec that a user wrote cannot say what it reads, so it gets every column that Arrow can hold. */
    private static int[] columnsRead(ArrowCodec<?> codec, StructField[] fields) {
        if (codec instanceof TypedCodec<?> typed) {
            // The null type suits every component, so the names alone decide.
            Field[] names = Arrays.stream(fields)
                    .map(field -> Field.of("n").named(field.name()))
                    .toArray(Field[]::new);
            return typed.type().columnsRead(Field.of("+s", names));
        }
        return IntStream.range(0, fields.length)
                .filter(i -> hasArrowType(fields[i]))
                .toArray();
    }

    private static boolean hasArrowType(StructField field) {
        try {
            ArrowFields.of(field.dataType(), field.name());
            return true;
        } catch (ArrowException e) {
            return false;
        }
    }
}

package dev.arrowsmith.internal.schema;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import java.math.BigInteger;
import java.util.StringJoiner;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The metadata {@code gld.rank} and {@code gld.dims}, which give a flat column-major array its dimensions. */
public final class FlatShape {
    public static final String RANK = "gld.rank";
    public static final String DIMS = "gld.dims";

    private FlatShape() {}

    public static Metadata metadata(long... dimensions) {
        StringJoiner dims = new StringJoiner(",");
        for (long dimension : dimensions) {
            dims.add(Long.toString(dimension));
        }
        return Metadata.NONE.with(RANK, Integer.toString(dimensions.length)).with(DIMS, dims.toString());
    }

    /** Returns the rank, which is 1 where the metadata does not say. */
    public static long rank(Field field) {
        return number(RANK, field.metadata().getOrDefault(RANK, "1"));
    }

    /** Returns the dimensions of an array of the given length. Rank 1 ignores the metadata's, so that slices work. */
    public static long[] dimensions(Field field, long length) {
        long rank = rank(field);
        if (rank == 1) {
            return new long[] {length};
        }
        String dims = field.metadata().get(DIMS);
        if (dims == null) {
            throw new ArrowException(Code.SHAPE, "The array has " + RANK + " " + rank + ", but no " + DIMS);
        }
        long[] dimensions = Stream.of(dims.split(",", Limits.DEPTH))
                .mapToLong(text -> number(DIMS, text))
                .toArray();
        BigInteger size =
                LongStream.of(dimensions).mapToObj(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
        if (dimensions.length != rank || !size.equals(BigInteger.valueOf(length))) {
            throw new ArrowException(
                    Code.SHAPE,
                    DIMS + " " + Failures.quote(dims) + " contradicts " + RANK + " " + rank + " or the length "
                            + length);
        }
        return dimensions;
    }

    /** Refuses to join batches into one whose length would contradict its own dimensions, or a column's. */
    public static void requireLength(Field field, String path, long length) {
        try {
            dimensions(field, length);
        } catch (ArrowException e) {
            String problem =
                    "flat arrays of rank 2 or more cannot be joined. Read them one by one, or export tensors. ";
            throw Failures.at(e.code(), path, problem + e.getMessage());
        }
        if (field.format().equals("+s")) {
            field.fields().forEach(column -> requireLength(column, Failures.join(path, column.name()), length));
        }
    }

    private static long number(String key, String text) {
        String digits = text.strip();
        if (digits.isEmpty() || digits.length() > 18 || !digits.chars().allMatch(c -> c >= '0' && c <= '9')) {
            throw new ArrowException(
                    Code.LAYOUT, "The metadata " + key + " is malformed: " + Failures.quote(text) + " is no size");
        }
        return Long.parseLong(digits);
    }
}

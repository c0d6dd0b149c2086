package dev.arrowsmith.array;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.data.ArrayBuilder;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The exports of the rank classes, apart from their typed loops. */
final class Exports {
    private Exports() {}

    static ArrowData vector(Kind kind, Primitive primitive, Object values, boolean @Nullable [] valid) {
        int length = primitive.length(requireNonNull(values, "values"));
        if (valid != null && valid.length != length) {
            throw new ArrowException(Code.SHAPE, "There are " + length + " values, but the mask has " + valid.length);
        }
        try (ArrayBuilder out = new ArrayBuilder(kind, length)) {
            primitive.copyOut(values, out.values(), 0);
            if (valid != null) {
                mask(out, valid, 0, 1);
            }
            return out.exportFlat(length);
        }
    }

    /** Exports a flat Java array in the order that it has. */
    static ArrowData flat(Kind kind, Primitive primitive, Object values, boolean tensor, long... shape) {
        int length = primitive.length(requireNonNull(values, "values"));
        requireSize(length, shape);
        try (ArrayBuilder out = new ArrayBuilder(kind, length)) {
            primitive.copyOut(values, out.values(), 0);
            return tensor ? out.exportTensor(shape) : out.exportFlat(shape);
        }
    }

    static void requireSize(long length, long[] shape) {
        if (LongStream.of(shape).anyMatch(size -> size < 0) || size(shape) != length) {
            throw new ArrowException(
                    Code.SHAPE,
                    "There are " + length + " values, which is not the size of the shape " + Arrays.toString(shape));
        }
    }

    /** Returns the number of values. It is exact for any size that memory holds, and never overflows. */
    static long size(long[] shape) {
        return (long) LongStream.of(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    static ArrowData tensor(Kind kind, Primitive primitive, Nested array) {
        try (ArrayBuilder out = new ArrayBuilder(kind, array.size())) {
            for (int i = 0; i < array.rows().length; i++) {
                primitive.copyOut(array.rows()[i], out.values(), (long) i * array.columns());
            }
            return out.exportTensor(array.shape());
        }
    }

    static ArrowData columnMajor(
            Kind kind, Primitive primitive, Nested array, Object @Nullable [] valid, Transposition.Spreader spreader) {
        Object[] maskRows = valid == null ? new Object[0] : maskRows(array, valid);
        try (ArrayBuilder out = new ArrayBuilder(kind, array.size())) {
            Transposition.transpose(array.columnMajorRows(), array.columns(), out.values(), spreader);
            for (int i = 0; i < maskRows.length; i++) {
                mask(out, (boolean[]) maskRows[i], i, maskRows.length);
            }
            return out.exportFlat(array.shape());
        }
    }

    private static Object[] maskRows(Nested array, Object[] valid) {
        Nested mask = Nested.of(valid, array.shape().length, Primitive.BOOLEAN, "valid");
        if (!Arrays.equals(mask.shape(), array.shape())) {
            throw new ArrowException(
                    Code.SHAPE,
                    "The array has the shape " + Arrays.toString(array.shape()) + ", but the mask has "
                            + Arrays.toString(mask.shape()));
        }
        return mask.columnMajorRows();
    }

    private static void mask(ArrayBuilder out, boolean[] valid, long first, long stride) {
        for (int i = 0; i < valid.length; i++) {
            if (!valid[i]) {
                out.setNull(first + i * stride);
            }
        }
    }
}

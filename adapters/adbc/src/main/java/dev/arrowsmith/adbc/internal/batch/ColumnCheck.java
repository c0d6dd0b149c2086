package dev.arrowsmith.adbc.internal.batch;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the values of a column that a database or its driver would change without an error. */
public interface ColumnCheck {
    /** Returns the first suspect row from {@code from} on, or the length. It may be a null's. */
    long find(ArrayNode column, long from);

    String problem();

    /** Tests each value of 4 or 8 bytes as an integer, and an interval by its nanoseconds. */
    static ColumnCheck ofBits(LongPredicate faulty, String problem) {
        return new Bits(faulty, problem);
    }

    /** Refuses the nanoseconds that a column of microseconds would drop. Returns null for a type that has none. */
    static @Nullable ColumnCheck wholeMicroseconds(Field column, String database) {
        boolean nanos = column.format().matches("t[stDi]n.*");
        return nanos
                ? ofBits(
                        ticks -> ticks % 1000 != 0,
                        "the value has nanoseconds, but " + database
                                + " would keep only its microseconds. Truncate it first")
                : null;
    }

    record Bits(LongPredicate faulty, String problem) implements ColumnCheck {
        @Override
        public long find(ArrayNode column, long from) {
            int width = column.type().width();
            MemorySegment values = column.buffers().values();
            // The last 8 bytes of a wider value.
            long first = column.offset() * width + Math.max(0, width - Long.BYTES);
            long length = column.length();
            for (long row = from; row < length; row++) {
                long at = first + row * width;
                if (faulty.test(
                        width == Integer.BYTES
                                ? values.get(JAVA_INT_UNALIGNED, at)
                                : values.get(JAVA_LONG_UNALIGNED, at))) {
                    return row;
                }
            }
            return length;
        }
    }
}

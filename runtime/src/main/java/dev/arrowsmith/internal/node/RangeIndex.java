package dev.arrowsmith.internal.node;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Json;
import dev.arrowsmith.internal.schema.Utf8;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index of evenly spaced numbers, which pandas keeps in a file's metadata alone. With a name, it is a column. */
public record RangeIndex(String name, long start, long step) {
    /**
     * Returns the named index of a whole file, or null if it has none. As in pyarrow, an index of another length than
     * the file's is left over from before a filter or a join, and means nothing.
     */
    public static @Nullable RangeIndex of(Field schema, long rows) {
        List<Json> indexes =
                Json.parse(schema.metadata().get("pandas")).get("index_columns").items();
        Json index = indexes.size() == 1 ? indexes.getFirst() : Json.MISSING;
        String name = index.get("name").text();
        Long start = index.get("start").integer();
        Long stop = index.get("stop").integer();
        Long step = index.get("step").integer();
        if (name == null || start == null || stop == null || step == null || step == 0) {
            return null;
        }
        boolean isColumn = "range".equals(index.get("kind").text())
                && name.indexOf('\0') < 0
                && Utf8.indexOfLoneSurrogate(name) < 0
                && length(start, stop, step).equals(BigInteger.valueOf(rows))
                && schema.fields().stream().noneMatch(column -> column.name().equals(name));
        return isColumn ? new RangeIndex(name, start, step) : null;
    }

    private static BigInteger length(long start, long stop, long step) {
        BigInteger span = BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start));
        BigInteger[] steps = span.divideAndRemainder(BigInteger.valueOf(step));
        return span.signum() != Long.signum(step)
                ? BigInteger.ZERO
                : steps[0].add(BigInteger.valueOf(Math.abs(steps[1].signum())));
    }

    public Field field() {
        return Field.of("l").named(name);
    }

    /** Returns the values of some rows, which count from the file's first. */
    public ArraySpec values(long firstRow, long count, BufferSet buffers) {
        Buffer values = buffers.newBuffer(count, Long.BYTES);
        for (long i = 0; i < count; i++) {
            values.putLong(i, start + (firstRow + i) * step);
        }
        return ArraySpec.of(count, 0, 0, values.seal(count * Long.BYTES));
    }
}

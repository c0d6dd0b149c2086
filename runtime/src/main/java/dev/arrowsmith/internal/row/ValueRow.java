package dev.arrowsmith.internal.row;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link ArrowRow}. */
public final class ValueRow implements ArrowRow {
    private final RowHeader header;
    private final @Nullable Object[] values;

    /** Takes over values of their columns' own types, which nobody else can change. */
    public ValueRow(RowHeader header, @Nullable Object[] values) {
        this.header = header;
        this.values = values;
    }

    public RowHeader header() {
        return header;
    }

    /** Returns a value that the caller must not change. */
    public @Nullable Object stored(int index) {
        return values[index];
    }

    @Override
    public Field field() {
        return header.field();
    }

    @Override
    public @Nullable Object get(int index) {
        return header.hasBytes() ? RowValues.withCopiedBytes(values[index]) : values[index];
    }

    @Override
    public @Nullable Object get(String name) {
        return get(header.positionOf(name));
    }

    @Override
    public Map<String, @Nullable Object> asMap() {
        Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(values.length);
        for (int k = 0; k < values.length; k++) {
            String name = field().fields().get(k).name();
            if (map.containsKey(name)) {
                throw Failures.at(Code.TYPE, name, "the name stands twice, which a Map cannot hold. Use get(int)");
            }
            map.put(name, get(k));
        }
        return Collections.unmodifiableMap(map);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ValueRow that && key().equals(that.key());
    }

    @Override
    public int hashCode() {
        return key().hashCode();
    }

    /** Returns each column's name and value. */
    private List<Object> key() {
        List<Object> key = new ArrayList<>(2 * values.length);
        for (int k = 0; k < values.length; k++) {
            key.add(field().fields().get(k).name());
            key.add(RowValues.keyOf(values[k]));
        }
        return key;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int k = 0; k < values.length; k++) {
            text.add(field().fields().get(k).name() + "=" + RowValues.text(values[k]));
        }
        return text.toString();
    }
}

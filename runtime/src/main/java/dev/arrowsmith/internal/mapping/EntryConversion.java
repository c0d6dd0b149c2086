package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Sink;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An entry of a map, as a struct of two.
 *
 * @param <K> the key
 * @param <V> the value
 */
public final class EntryConversion<K, V> extends Conversion<Map.Entry<K, V>> {
    private final ColumnSpec<K> key;
    private final ColumnSpec<V> value;

    /** Wraps the mappings of a key and a value. */
    public EntryConversion(Mapping<K> key, Mapping<V> value) {
        this.key = ColumnSpec.of(0, "key", key);
        this.value = ColumnSpec.of(1, "value", value);
    }

    @Override
    Field field() {
        return RecordConversion.struct(List.of(key, value));
    }

    TypeMapping<K> key() {
        return key.mapping();
    }

    @Override
    OutputColumn column(Slot slot) {
        return RecordConversion.struct(List.of(key, value), slot);
    }

    @Override
    Sink<Map.Entry<K, V>> sink(OutputColumn column) {
        List<OutputColumn> members = ((StructColumn) column).members();
        Sink<K> keys = key.mapping().conversion().sink(members.get(0));
        Sink<V> values = value.mapping().conversion().sink(members.get(1));
        return orNull(column, (row, entry) -> {
            keys.set(row, entry.getKey());
            values.set(row, entry.getValue());
        });
    }

    @Override
    Decoder<Map.Entry<K, V>> decoder(Source source) {
        List<Field> members = source.field().fields();
        if (source.family() != Family.STRUCT || members.size() != 2) {
            return source.mismatch("an entry of a Map", "a struct of a key and a value");
        }
        // Position decides, unless a plain list of structs names them the other way round.
        int keyIndex = members.get(0).name().equalsIgnoreCase(value.name())
                        && members.get(1).name().equalsIgnoreCase(key.name())
                ? 1
                : 0;
        Decoder<K> keyReader = key.mapping().reader(source.child(keyIndex));
        Decoder<V> valueReader = value.mapping().reader(source.child(1 - keyIndex));
        return (node, cells) -> {
            List<K> keys = keyReader.decode(node.child(keyIndex), cells);
            List<V> values = valueReader.decode(node.child(1 - keyIndex), cells);
            List<Map.Entry<K, V>> entries = new ArrayList<>(keys.size());
            for (int i = 0; i < keys.size(); i++) {
                entries.add(new SimpleImmutableEntry<>(keys.get(i), values.get(i)));
            }
            return entries;
        };
    }
}

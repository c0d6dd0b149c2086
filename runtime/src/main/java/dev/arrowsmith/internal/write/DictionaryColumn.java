package dev.arrowsmith.internal.write;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds indices into a dictionary of text: names that are given, or strings in the order of their first use. */
public final class DictionaryColumn extends FixedColumn implements Sink<String> {
    private record Entry(String text, int index, long firstRow) {}

    private final Map<String, Entry> byText = new HashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final List<String> names;
    private final TextColumn texts;

    /** Creates an empty column. If there are {@code names}, it takes the constants of their enum and no strings. */
    public DictionaryColumn(Slot slot, Kind index, DataType text, List<String> names) {
        super(slot, index.width);
        this.names = names;
        this.texts = new TextColumn(slot.part("", false), text);
    }

    @SuppressWarnings("EnumOrdinal") // An index into the names that this same export carries.
    public void setConstant(long row, @Nullable Enum<?> constant) {
        if (constant == null) {
            setNull(row);
        } else {
            values.putInteger(row, width, constant.ordinal());
        }
    }

    @Override
    public void set(long row, @Nullable String value) {
        if (value == null) {
            setNull(row);
        } else {
            Entry entry = byText.get(value);
            values.putInteger(row, width, entry != null ? entry.index : add(row, value));
        }
    }

    private int add(long row, String text) {
        Entry entry = new Entry(text, entries.size(), row);
        if (width < Integer.BYTES && entry.index >> (Byte.SIZE * width - 1) != 0) {
            throw error(Code.VALUE, row, "it has more distinct values than its indices hold");
        }
        texts.slot.enter(row, 0);
        texts.grow(entry.index + 1L);
        texts.set(entry.index, text);
        entries.add(entry);
        byText.put(text, entry);
        return entry.index;
    }

    @Override
    void truncateValues(long rows) {
        while (!entries.isEmpty() && entries.getLast().firstRow >= rows) {
            byText.remove(entries.removeLast().text);
        }
        texts.truncate(entries.size());
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        // Placeholders have the index 0, which must exist.
        List<String> rest = names.isEmpty() && entries.isEmpty() && nullCount < length ? List.of("") : names;
        texts.reserve(rest.size());
        for (int i = 0; i < rest.size(); i++) {
            texts.set(i, rest.get(i));
        }
        return super.finishValues(length, nullCount, bitmap).withDictionary(texts.finish(entries.size() + rest.size()));
    }
}

package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import dev.arrowsmith.ipc.internal.format.IpcField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the batches of a whole input, in any order. It holds a reference to the bytes. One thread uses it. */
public final class IndexedBatches extends IpcBatchSource {
    /** A run of one dictionary's messages, by their places among all of its own. */
    private record Loaded(int first, int end) {}

    private final SeekableBytes bytes;
    private final MessageIndex index;
    private final ColumnSelection columns;
    private final MessageDecoder decoder;
    private final Map<Long, Loaded> loaded = new HashMap<>();

    /** The batch that is being read, or was last. */
    private MessageIndex.Entry current;

    private boolean dictionariesChecked;

    // Of the one pass that a stream makes.
    private int next;
    private long passedBytes;

    IndexedBatches(SeekableBytes bytes, MessageIndex index) {
        this(bytes, index, ColumnSelection.whole(index.field()));
    }

    private IndexedBatches(SeekableBytes bytes, MessageIndex index, ColumnSelection columns) {
        this.bytes = bytes;
        this.index = index;
        this.columns = columns;
        this.current = new MessageIndex.Entry(0, index.first());
        this.decoder = new MessageDecoder(index.first().root(), columns, this::loadDictionary);
        bytes.retain();
    }

    /** Returns a reader of its own for some columns, or for all if there are no names. */
    public IndexedBatches select(List<String> names) {
        return new IndexedBatches(bytes, index, names.isEmpty() ? columns : ColumnSelection.of(field(), names));
    }

    public int count() {
        return index.batches().size();
    }

    @Override
    public Field field() {
        return columns.field();
    }

    @Override
    @Nullable
    ImportedArray nextBatch(long firstRow) {
        return next == count() ? null : read(next++, firstRow, /* inPass= */ true);
    }

    public ImportedArray read(int batch) {
        return read(batch, 0, /* inPass= */ false);
    }

    private ImportedArray read(int batch, long firstRow, boolean inPass) {
        moveTo(index.batches().get(batch));
        SeekableBytes.Cursor input = bytes.from(current.position());
        if (!(input.header() instanceof Header.OfBatch header)) {
            throw IpcErrors.malformed("the footer's batch " + batch + " is no record batch");
        }
        long start = input.skip(header.bodyLength());
        if (inPass) {
            passedBytes += input.position() - current.position();
            MessageIndex.requireNoOverlap(passedBytes, bytes);
        }
        try (BufferSet memory = new BufferSet()) {
            MessageBody body = columns.isWhole()
                    ? bytes.slice(start, header.bodyLength(), memory)::asSlice
                    : (offset, length) -> bytes.slice(start + offset, length, memory);
            PandasIndex pandas = index.pandasIndex();
            boolean wantsIndex =
                    columns.chosen().contains(index.first().root().children().size());
            ArraySpec added = pandas != null && wantsIndex ? pandas.values(batch, header, memory) : null;
            return decoder.decode(header, body, added, memory, firstRow);
        }
    }

    private void moveTo(MessageIndex.Entry entry) {
        // An outer dictionary is bound to the inner one that was in force when it was decoded.
        boolean staleBinding = !index.isFile()
                && entry.position() < current.position()
                && decoder.dictionaries().areNested();
        if (staleBinding || !entry.dictionaries().equals(current.dictionaries())) {
            decoder.restart(entry.dictionaries().root());
            loaded.clear();
            dictionariesChecked = false;
        }
        current = entry;
        if (!dictionariesChecked) {
            checkDictionaries(entry.dictionaries());
            dictionariesChecked = true;
        }
    }

    private void checkDictionaries(DictionaryHistory history) {
        for (long id : history.ids()) {
            IpcField column = decoder.dictionaries().column(id);
            if (index.isFile() && history.of(id).getLast().first() > 0) {
                throw column.error(Code.LAYOUT, "its dictionary is replaced, which only the stream format allows");
            }
        }
    }

    /** Reads the messages that the current batch needs of a dictionary, but for those that are here already. */
    private void loadDictionary(long id) {
        DictionaryHistory history = current.dictionaries();
        List<DictionaryHistory.Version> versions =
                index.isFile() ? history.of(id) : history.before(id, current.position());
        int first = versions.isEmpty() ? 0 : versions.getLast().first();
        Dictionaries dictionaries = decoder.dictionaries();
        Loaded have = loaded.get(id);
        if (have == null || have.first != first || versions.isEmpty()) {
            dictionaries.forget(id);
            have = new Loaded(first, first);
            loaded.put(id, have);
        }
        for (int i = have.end; i < versions.size(); i++) {
            SeekableBytes.Cursor input = bytes.from(versions.get(i).position());
            if (!(input.header() instanceof Header.OfDictionary header)) {
                throw IpcErrors.malformed("a dictionary is no longer where it was");
            }
            try (BufferSet memory = new BufferSet()) {
                dictionaries.add(header, input.body(header.bodyLength(), memory), memory);
            }
            loaded.put(id, new Loaded(first, i + 1));
        }
        dictionaries.limit(id, versions.isEmpty() ? 0 : versions.getLast().length());
    }

    @Override
    public double expandedBytes() {
        return decoder.expandedBytes();
    }

    @Override
    public void close() {
        try (bytes) {
            decoder.close();
        }
    }
}

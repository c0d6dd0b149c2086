package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the messages of a whole input start.
 *
 * @param isFile whether every dictionary message counts for every batch, and not only those before it
 * @param pandasIndex the column that a file has in its metadata alone
 */
record MessageIndex(
        DictionaryHistory first,
        List<Entry> batches,
        boolean isFile,
        @Nullable PandasIndex pandasIndex) {
    /** A record batch, and the stream or file that it is part of. */
    record Entry(long position, DictionaryHistory dictionaries) {}

    private static final int HEAP_PER_MESSAGE = 24;

    /** Returns a struct of all the columns. */
    Field field() {
        Field stored = first.root().field();
        return pandasIndex == null ? stored : pandasIndex.addTo(stored);
    }

    /** Walks a stream's messages, and touches no body. */
    static MessageIndex ofStream(SeekableBytes bytes) {
        SeekableBytes.Cursor input = bytes.from(0);
        MessageSequence messages = new MessageSequence(input);
        DictionaryHistory history = new DictionaryHistory(messages.root());
        MessageIndex index = new MessageIndex(history, new ArrayList<>(), false, null);
        long heap = 0;
        while (true) {
            long position = input.position();
            Header header = messages.next();
            switch (header) {
                case null -> {
                    return index;
                }
                case Header.OfBatch _ -> index.batches.add(new Entry(position, history));
                case Header.OfDictionary dictionary -> history.add(dictionary, position);
                case Header.OfSchema schema -> {
                    history = new DictionaryHistory(schema.root());
                    heap += input.position() - position;
                }
            }
            input.skip(header.bodyLength());
            heap += HEAP_PER_MESSAGE;
            MessageInput.requireHeapFor(heap);
        }
    }

    /** Goes by the footer alone. Writers differ in all that stands between a file's messages. */
    static MessageIndex ofFile(SeekableBytes bytes) {
        FileFooter footer = FileFooter.read(bytes);
        DictionaryHistory history = new DictionaryHistory(footer.root());
        long passed = 0;
        for (long position : footer.dictionaries()) {
            SeekableBytes.Cursor input = bytes.from(position);
            if (!(input.header() instanceof Header.OfDictionary header)) {
                throw IpcErrors.malformed("the footer's dictionary at byte " + position + " is no dictionary");
            }
            input.skip(header.bodyLength());
            passed += input.position() - position;
            requireNoOverlap(passed, bytes);
            history.add(header, position);
        }
        List<Entry> batches = footer.batches().stream()
                .map(position -> new Entry(position, history))
                .toList();
        return new MessageIndex(history, batches, true, PandasIndex.of(footer, bytes));
    }

    /** A footer that lists a message again and again must not multiply the work. */
    static void requireNoOverlap(long passed, SeekableBytes bytes) {
        if (passed > bytes.size()) {
            throw IpcErrors.truncated(
                    "the footer's messages overlap, or need more than the " + bytes.size() + " bytes");
        }
    }
}

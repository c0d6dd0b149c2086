package dev.arrowsmith.ipc;

import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the batches of a whole input, in any order. It holds a reference to the bytes. */
final class IndexedBatches extends Batches {
    private final Bytes bytes;
    private final Index index;
    private final Projection columns;
    private final Dictionaries dictionaries;
    private int dictionariesRead;
    private int next;

    /** The bytes of the messages in one pass. A footer that lists one again and again must not multiply the work. */
    private long passed;

    private IndexedBatches(Bytes bytes, Index index, Projection columns) {
        this.bytes = bytes;
        this.index = index;
        this.columns = columns;
        this.dictionaries = new Dictionaries(index.root(), index.allowsReplacement());
        bytes.retain();
    }

    static IndexedBatches whole(Bytes bytes, Index index) {
        return new IndexedBatches(bytes, index, Projection.whole(index.root()));
    }

    /** Returns a reader of its own for some columns, or for all if there are no names. */
    IndexedBatches select(List<String> names) {
        return new IndexedBatches(bytes, index, names.isEmpty() ? columns : Projection.of(index.root(), names));
    }

    int count() {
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

    ImportedArray read(int batch, long firstRow) {
        return read(batch, firstRow, /* inPass= */ false);
    }

    private ImportedArray read(int batch, long firstRow, boolean inPass) {
        Index.Entry entry = index.batches().get(batch);
        readDictionaries(entry.dictionaries());
        Bytes.Cursor input = bytes.from(entry.position());
        if (!(Framing.next(input) instanceof Header.OfBatch header)) {
            throw Faults.malformed("the footer's batch " + batch + " is no record batch");
        }
        if (inPass) {
            pass(input.position() - entry.position(), header);
        }
        return columns.read(header, input, dictionaries, firstRow);
    }

    private void readDictionaries(int count) {
        if (count < dictionariesRead) {
            dictionaries.close();
            dictionariesRead = 0;
            passed = 0;
        }
        for (; dictionariesRead < count; dictionariesRead++) {
            long position = index.dictionaries().get(dictionariesRead);
            Bytes.Cursor input = bytes.from(position);
            if (!(Framing.next(input) instanceof Header.OfDictionary header)) {
                throw Faults.malformed("the footer's dictionary " + dictionariesRead + " is no dictionary");
            }
            pass(input.position() - position, header.values());
            dictionaries.add(header, input);
        }
    }

    private void pass(long metadataBytes, Header.OfBatch header) {
        if (header.bodyLength() > bytes.size() - passed - metadataBytes) {
            throw Faults.truncated("the footer's messages overlap, or need more than the " + bytes.size() + " bytes");
        }
        passed += metadataBytes + header.bodyLength();
    }

    @Override
    public void close() {
        try (bytes) {
            dictionaries.close();
        }
    }
}

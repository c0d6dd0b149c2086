package dev.arrowsmith.internal.record;

import dev.arrowsmith.internal.mapping.Binding;
import dev.arrowsmith.internal.mapping.RecordConversion;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.read.Cells;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Expansion;
import dev.arrowsmith.internal.read.Present;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.RecordAccess;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Reads the batches of one schema as records. Any number of threads may share it. */
final class BatchReader<T> {
    /** A reference, and the smallest object. */
    private static final int MIN_ROW_BYTES = 12;

    private final Field field;
    private final Binding binding;
    private final Decoder<T> records;
    private final Expansion expansion;

    BatchReader(RecordConversion<T> conversion, RecordAccess<T> access, Field field) {
        Source source = new Source(field, "");
        source.heapBytes(MIN_ROW_BYTES);
        this.field = field;
        this.binding = conversion.bind(source);
        this.records = binding.decoder(access);
        this.expansion = Expansion.of(source);
    }

    Field field() {
        return field;
    }

    Binding binding() {
        return binding;
    }

    /** Opens a batch by this reader's own field, whose formats are parsed already. */
    ArrayNode open(ImportedArray batch, MemorySegment space, long firstRow) {
        return batch.open(space, field, firstRow);
    }

    Expansion expansion() {
        return expansion;
    }

    List<T> readAll(ArrayNode batch) {
        int count = expansion.requireRowsFit(batch);
        RowCursor<T> cursor = new RowCursor<>(this, /* manyBlocks= */ count > Cells.BLOCK);
        if (count <= Cells.BLOCK) {
            return whole(cursor, batch, 0, count);
        }
        List<T> rows = new ArrayList<>(count);
        while (rows.size() < count) {
            rows.addAll(whole(cursor, batch, rows.size(), Math.min(Cells.BLOCK, count - rows.size())));
        }
        return rows;
    }

    private List<T> whole(RowCursor<T> cursor, ArrayNode batch, int from, int count) {
        RowCursor.Block<T> block = cursor.read(batch, 0, from, count, /* checksHeap= */ false);
        if (block.fault() != null) {
            throw block.fault();
        }
        return block.rows();
    }

    List<T> decode(ArrayNode batch, Cells cells) {
        Present present = Present.required(batch, cells, "a record batch has no null rows");
        return records.decode(present.node(), present.cells());
    }
}

package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.RangeIndex;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.ipc.internal.format.Header;
import dev.arrowsmith.ipc.internal.format.IpcErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The named range that pandas keeps in a Feather file's metadata alone, as a last column.
 *
 * @param firstRows where each batch starts within the file
 */
record PandasIndex(RangeIndex range, List<Long> firstRows) {
    /** Only the number of rows tells whether the range still fits them, so this reads every header of a pandas file. */
    static @Nullable PandasIndex of(FileFooter footer, SeekableBytes bytes) {
        Field schema = footer.root().field();
        if (!schema.metadata().containsKey("pandas")) {
            return null;
        }
        List<Long> firstRows = new ArrayList<>();
        long rows = 0;
        long passed = 0;
        for (long position : footer.batches()) {
            SeekableBytes.Cursor input = bytes.from(position);
            if (!(input.header() instanceof Header.OfBatch header)) {
                throw IpcErrors.malformed("the footer's batch " + firstRows.size() + " is no record batch");
            }
            passed += input.position() - position;
            MessageIndex.requireNoOverlap(passed, bytes);
            if (header.length() < 0 || header.length() > BodyCursor.MAX_ROWS - rows) {
                return null;
            }
            firstRows.add(rows);
            rows += header.length();
        }
        RangeIndex range = RangeIndex.of(schema, rows);
        return range == null ? null : new PandasIndex(range, firstRows);
    }

    Field addTo(Field stored) {
        return stored.withChildren(Stream.concat(stored.fields().stream(), Stream.of(range.field()))
                .toList());
    }

    ArraySpec values(int batch, Header.OfBatch header, BufferSet memory) {
        if (header.length() > header.bodyLength()) {
            memory.countExpansion(
                    (code, row, problem) -> IpcErrors.inColumn(code, range.name(), problem),
                    (double) header.length() * Long.BYTES);
        }
        return range.values(firstRows.get(batch), header.length(), memory);
    }
}

package dev.arrowsmith.parquet.internal.read;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.parquet.internal.array.ByteBudget;
import dev.arrowsmith.parquet.internal.format.DataPage;
import dev.arrowsmith.parquet.internal.format.PagesAhead;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks one column chunk a batch at a time. It decodes no more pages ahead than the batch needs. */
final class LeafCursor {
    /** The levels and the widest value, in a page and again in the batch. */
    private static final int BYTES_PER_ENTRY = 32;

    private final StoredColumn column;
    private final PagesAhead source;
    private final LeafBlock block;
    private final int fixedBytes;

    private final List<DataPage> pages = new ArrayList<>();
    /** The first page's first entry that no batch has taken. */
    private int position;

    LeafCursor(StoredColumn column, PagesAhead source, LeafBlock block) {
        this.column = column;
        this.source = source;
        this.block = block;
        // A null takes as much room in Arrow as a value does.
        this.fixedBytes = column.plain().type().layout() == Layout.FIXED
                ? column.plain().type().width()
                : 0;
    }

    /** Returns how many of the next rows fit a number of bytes. It is at least 1. */
    int rowsWithin(int maxRows, long maxBytes, long firstRow) {
        int rows = 0;
        long bytes = 0;
        long rowStart = 0;
        for (int index = 0; rows < maxRows || column.slots().repetition() > 0; index++) {
            DataPage page = page(index);
            if (page == null) {
                break;
            }
            int from = index == 0 ? position : 0;
            long mostPerRow = page.holdsBytes() ? BYTES_PER_ENTRY + (long) Math.max(fixedBytes, page.longest()) : 0;
            if (page.repetitions() == null && bytes + (maxRows - rows) * mostPerRow <= maxBytes) {
                int count = Math.min(maxRows - rows, page.size() - from);
                rows += count;
                bytes += count * mostPerRow;
                if (rows == maxRows) {
                    break;
                }
                continue;
            }
            for (int entry = from; entry < page.size(); entry++) {
                if (page.startsRow(entry)) {
                    if (rows == maxRows || bytes > maxBytes) {
                        return rows;
                    }
                    rows++;
                    rowStart = bytes;
                }
                bytes += BYTES_PER_ENTRY + Math.max(fixedBytes, page.bytesAt(entry));
                if (bytes > maxBytes && !ByteBudget.allowsRow((double) bytes)) {
                    if (rowStart > 0) {
                        return rows - 1;
                    }
                    throw column.error(Code.ALLOC, firstRow, "its values need more than 2 GB or half the heap");
                }
            }
        }
        if (rows == 0) {
            throw column.error(Code.LAYOUT, firstRow, "its values end before its rows do");
        }
        return rows;
    }

    /** Takes rows that {@link #rowsWithin} has seen. They stay in the block until the next call. */
    void take(int rows, long firstRow) {
        if (!pages.getFirst().startsRow(position)) {
            throw column.error(Code.LAYOUT, firstRow, "its values start inside a row");
        }
        block.clear(firstRow);
        int used = 0;
        for (int left = rows; used < pages.size(); used++, position = 0) {
            DataPage page = pages.get(used);
            int end = position;
            if (page.repetitions() == null) {
                end += Math.min(left, page.size() - position);
                left -= end - position;
            } else {
                for (; end < page.size() && (left > 0 || !page.startsRow(end)); end++) {
                    left -= page.startsRow(end) ? 1 : 0;
                }
            }
            block.append(page, position, end);
            position = end;
            if (end < page.size()) {
                break;
            }
        }
        pages.subList(0, used).clear();
    }

    void requireEnd() {
        if (page(0) != null) {
            throw column.error(Code.LAYOUT, "it has more values than its row group has rows");
        }
    }

    private @Nullable DataPage page(int index) {
        DataPage page = index < pages.size() ? pages.get(index) : source.next();
        if (page != null && index == pages.size()) {
            pages.add(page);
        }
        return page;
    }
}

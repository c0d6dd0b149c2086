package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.parquet.internal.array.ByteBudget;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.hardwood.internal.compression.CompressorFactory;
import dev.hardwood.internal.writer.RecordShredder;
import dev.hardwood.internal.writer.RowGroupBuffer;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.util.Arrays;

/** Gathers rows into a row group, and writes it when it is full. It holds the only copy that grows with the rows. */
public final class GroupWriter {
    public static final int SLICE_ROWS = 8192;

    private static final int PAGE_BYTES = WriterConfig.DEFAULT_PAGE_TARGET_BYTES;
    private static final int PAGE_ROWS = WriterConfig.DEFAULT_PAGE_TARGET_ROWS;
    private static final int BOUND_BYTES = WriterConfig.DEFAULT_STATISTICS_TRUNCATION_LENGTH;

    private final FilePlan plan;
    private final RecordShredder shredder;
    private final RowGroupBuffer group;

    /** As many rows as fitted last time, with room to grow. */
    private int sliceRows = SLICE_ROWS;

    /** Chooses where a row group goes. */
    public interface FileChoice {
        /** Takes about the most bytes that the group will need. */
        OutgoingFile fileFor(long bytes) throws IOException;
    }

    public GroupWriter(FilePlan plan, WriteSettings settings) {
        int leaves = plan.leafCount();
        ColumnEncoding[] encodings = new ColumnEncoding[leaves];
        Arrays.fill(encodings, ColumnEncoding.AUTO);
        this.plan = plan;
        this.shredder = new RecordShredder(plan.numbered);
        this.group = new RowGroupBuffer(
                plan.numbered,
                PAGE_BYTES,
                PAGE_ROWS,
                settings.rowGroupBytes(),
                settings.rowGroupRows(),
                encodings,
                BOUND_BYTES,
                new CompressorFactory().getCompressor(settings.codec()),
                settings.codec(),
                /* bloomFilterFpps= */ new double[leaves]);
    }

    /** Returns the next rows of a batch, at most {@link #SLICE_ROWS}. */
    public static PickedRows slice(ArrayNode batch, long from) {
        PickedRows rows = PickedRows.range(batch, from, (int) Math.min(SLICE_ROWS, batch.length() - from));
        for (int i = 0; !rows.isRange() && i < rows.count(); i++) {
            if (rows.isNull(i)) {
                throw batch.error(Code.NULL, from + i, "found null, but a record batch has no null rows");
            }
        }
        return rows;
    }

    /** Refuses what {@link #add} would, and adds nothing. */
    public void check(ArrayNode row) {
        ByteBudget.fit(1, (count, budget) -> new ShreddedRows(plan, slice(row, 0), budget));
    }

    public void add(PickedRows rows, FileChoice choice) throws IOException {
        for (int done = 0; done < rows.count(); ) {
            int from = done;
            int tried = Math.min(sliceRows, rows.count() - done);
            ShreddedRows shredded =
                    ByteBudget.fit(tried, (count, budget) -> new ShreddedRows(plan, rows.slice(from, count), budget));
            sliceRows = shredded.count < tried ? shredded.count : Math.min(SLICE_ROWS, sliceRows + sliceRows / 16 + 1);
            shredded.bindTo(shredder);
            group.append(shredder, shredded.sources, () -> endGroup(choice));
            done += shredded.count;
        }
    }

    /** Writes the rows so far as a row group, if there are any. */
    public void endGroup(FileChoice choice) throws IOException {
        if (!group.isEmpty()) {
            choice.fileFor(group.retainedBytes()).add(group);
            group.reset();
        }
    }
}

package dev.arrowsmith.parquet.internal.write;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.hardwood.OutputFile;
import dev.hardwood.internal.thrift.FileMetaDataWriter;
import dev.hardwood.internal.thrift.ThriftCompactWriter;
import dev.hardwood.internal.writer.RowGroupBuffer;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.ColumnOrder;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.writer.ParquetFileWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A file that is being written: its row groups as they come, and then its footer. It never closes its output. */
public final class OutgoingFile {
    /** The heap that a column chunk's part of the footer takes until that is written. */
    public static final int HEAP_PER_CHUNK = 600;

    private static final byte[] MAGIC = Footer.MAGIC.getBytes(US_ASCII);

    private final FilePlan plan;
    private final OutputStream out;
    private final List<RowGroup> groups = new ArrayList<>();
    private long size;

    public OutgoingFile(FilePlan plan, OutputStream out) {
        this.plan = plan;
        this.out = out;
    }

    public long size() {
        return size;
    }

    public long chunks() {
        return (long) groups.size() * plan.leafCount();
    }

    /** Refuses more row groups than the heap could hold the footer of. */
    void requireRoomFor(long moreGroups) {
        double total = (double) groups.size() + moreGroups;
        if (!Limits.fitsHeap(2 * total * plan.leafCount() * HEAP_PER_CHUNK)) {
            throw new ArrowException(
                    Code.ALLOC,
                    "The heap is too small for the footer of " + (long) total
                            + " row groups. Write larger groups, or a folder of files");
        }
    }

    void add(RowGroupBuffer buffer) throws IOException {
        requireRoomFor(1);
        start();
        RowGroup group = buffer.flushTo(new Pages()).rowGroup();
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnChunk chunk : group.columns()) {
            chunks.add(new ColumnChunk(
                    withPath(chunk.metaData(), plan.leafPaths.get(chunks.size())), null, null, null, null, ""));
        }
        groups.add(new RowGroup(chunks, group.totalByteSize(), group.numRows()));
    }

    private static ColumnMetaData withPath(ColumnMetaData chunk, FieldPath path) {
        return new ColumnMetaData(
                chunk.type(),
                chunk.encodings(),
                path,
                chunk.codec(),
                chunk.numValues(),
                chunk.totalUncompressedSize(),
                chunk.totalCompressedSize(),
                chunk.keyValueMetadata(),
                chunk.dataPageOffset(),
                chunk.dictionaryPageOffset(),
                chunk.statistics(),
                null,
                null,
                null,
                chunk.encodingStats(),
                null);
    }

    /** Writes the footer, and flushes. */
    public void finish() throws IOException {
        start();
        ThriftCompactWriter footer = new ThriftCompactWriter();
        FileMetaDataWriter.write(
                footer,
                new FileMetaData(
                        1,
                        plan.named,
                        groups.stream().mapToLong(RowGroup::numRows).sum(),
                        groups,
                        plan.metadata,
                        ParquetFileWriter.DEFAULT_CREATED_BY,
                        Collections.nCopies(plan.leafCount(), ColumnOrder.TYPE_DEFINED_ORDER)));
        out.write(footer.toByteArray());
        out.write(ByteBuffer.allocate(Integer.BYTES + MAGIC.length)
                .order(LITTLE_ENDIAN)
                .putInt(footer.size())
                .put(MAGIC)
                .array());
        out.flush();
    }

    private void start() throws IOException {
        if (size == 0) {
            out.write(MAGIC.clone());
            size = MAGIC.length;
        }
    }

    /** Takes a row group's pages, which Hardwood has on the heap. */
    private final class Pages implements OutputFile {
        @Override
        public void write(ByteBuffer bytes) throws IOException {
            size += bytes.remaining();
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        }

        @Override
        public long position() {
            return size;
        }

        @Override
        public void create() {}

        @Override
        public void close() {}

        @Override
        public void discard() {}
    }
}

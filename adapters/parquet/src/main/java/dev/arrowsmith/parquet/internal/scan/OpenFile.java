package dev.arrowsmith.parquet.internal.scan;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.RangeIndex;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.parquet.internal.format.FileBytes;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.arrowsmith.parquet.internal.format.HiveNames;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import dev.arrowsmith.parquet.internal.schema.StoredSchema;
import java.util.ArrayList;
import java.util.List;

/** A file whose footer has been read. Its columns are the stored ones, then a pandas index, then its partitions. */
record OpenFile(FileBytes bytes, Footer footer, Metadata metadata, List<FileColumn> columns, long rows)
        implements AutoCloseable {
    static OpenFile open(ListedFile listed) {
        FileBytes bytes = listed.bytes().get();
        try {
            return read(bytes, listed.partitions());
        } catch (Throwable e) {
            Failures.closeAfter(e, bytes);
            if (e instanceof ArrowException failure) {
                throw bytes.blame(failure);
            }
            throw e;
        }
    }

    private static OpenFile read(FileBytes bytes, List<HiveNames.Partition> partitions) {
        Footer footer = Footer.read(bytes);
        StoredColumn root = StoredSchema.of(bytes, footer);
        long rows = footer.checkedRowCount(bytes, (int) root.leaves().count());
        List<FileColumn> columns = new ArrayList<>();
        root.children().forEach(column -> columns.add(new FileColumn.Stored(column)));
        RangeIndex index = RangeIndex.of(root.field(), rows);
        if (index != null) {
            columns.add(new FileColumn.OfIndex(index));
        }
        for (HiveNames.Partition partition : partitions) {
            if (columns.stream().noneMatch(column -> column.field().name().equals(partition.column()))) {
                columns.add(new FileColumn.OfFolder(partition));
            }
        }
        return new OpenFile(bytes, footer, root.field().rawMetadata(), columns, rows);
    }

    /** Returns the position of each name's column, as an import finds it, or {@link Names#MISSING}. */
    int[] find(List<String> names) {
        return names().find(names.stream().map(List::of).toList(), "");
    }

    Names names() {
        return new Names(columns.stream().map(column -> column.field().name()).toList());
    }

    @Override
    public void close() {
        bytes.close();
    }
}

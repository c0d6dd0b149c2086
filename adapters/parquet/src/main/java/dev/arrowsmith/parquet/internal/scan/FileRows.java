package dev.arrowsmith.parquet.internal.scan;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.arrowsmith.parquet.internal.filter.Condition;
import dev.arrowsmith.parquet.internal.filter.RowTest;
import dev.arrowsmith.parquet.internal.read.GroupReader;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import dev.hardwood.metadata.RowGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes one file a batch at a time: the columns that are wanted or tested, of the row groups that may pass. */
final class FileRows {
    private final OpenFile file;
    private final RowTest test;
    private final Map<String, Integer> tested = new HashMap<>();

    /** The positions in the file of a batch's columns, ascending. */
    private final int[] decoded;

    private final Field schema;
    private final GroupReader reader;
    private final Iterator<RowGroup> groups;
    private long groupStart;

    /** A batch in its plain types, which its holder must close, with the rows that pass and the bytes that it took. */
    record Decoded(ImportedArray array, PickedRows passing, long bytes) {}

    FileRows(OpenFile file, int[] wanted, ScanRequest request) {
        this.file = file;
        for (String name : request.tested()) {
            tested.put(name, file.find(List.of(name))[0]);
        }
        tested.values().removeIf(position -> position == Names.MISSING);
        Condition condition = request.condition();
        this.test = condition == null
                ? RowTest.constant(true)
                : condition.bind(name -> tested.containsKey(name) ? column(name).plain() : null);
        this.decoded = IntStream.concat(
                        Arrays.stream(wanted), tested.values().stream().mapToInt(Integer::intValue))
                .distinct()
                .sorted()
                .toArray();
        List<Field> fields = new ArrayList<>();
        List<StoredColumn> stored = new ArrayList<>();
        for (int position : decoded) {
            fields.add(file.columns().get(position).plain());
            if (file.columns().get(position) instanceof FileColumn.Stored column) {
                stored.add(column.column());
            }
        }
        this.schema = Field.of("+s", fields);
        this.reader = new GroupReader(file.bytes(), file.footer(), stored, this::nextGroup);
        this.groups = file.footer().rowGroups().iterator();
    }

    /** Returns where a column of the file stands in a batch. */
    int placeOf(int position) {
        return Arrays.binarySearch(decoded, position);
    }

    /** Returns the next batch, of which no row may pass, or null at the end. */
    @Nullable
    Decoded next() {
        if (!reader.hasNext()) {
            return null;
        }
        long firstRow = reader.nextRow();
        try (BufferSet buffers = new BufferSet();
                ImportedArray array =
                        ImportedArray.of(schema, withImplied(reader.next(buffers), firstRow, buffers), buffers)) {
            Decoded batch = new Decoded(array, passing(array.open(Memory.ALL, schema, firstRow)), buffers.capacity());
            array.retain();
            return batch;
        }
    }

    private GroupReader.@Nullable Group nextGroup() {
        while (groups.hasNext()) {
            RowGroup group = groups.next();
            long firstRow = groupStart;
            groupStart += group.numRows();
            try (GroupSummary summary = new GroupSummary(file.footer(), group, this::column)) {
                if (group.numRows() > 0 && test.mayPass(summary)) {
                    return new GroupReader.Group(group, firstRow);
                }
            }
        }
        return null;
    }

    private ArraySpec withImplied(ArraySpec stored, long firstRow, BufferSet buffers) {
        ArraySpec[] columns = Arrays.copyOf(stored.children(), decoded.length);
        for (int i = 0; i < columns.length; i++) {
            if (file.columns().get(decoded[i]) instanceof FileColumn.Implied implied) {
                columns[i] = implied.values(firstRow, (int) stored.length(), buffers);
            }
        }
        return stored.withChildren(columns);
    }

    private PickedRows passing(ArrayNode batch) {
        int count = (int) batch.length();
        BitSet all = new BitSet(count);
        all.set(0, count);
        BitSet passing = test.passing(all, new RowTest.Batch() {
            @Override
            public ArrayNode column(String name) {
                return batch.child(placeOf(position(name)));
            }

            @Override
            public boolean isConstant(String name) {
                return FileRows.this.column(name) instanceof FileColumn.OfFolder;
            }
        });
        return passing.cardinality() == count
                ? PickedRows.range(batch, 0, count)
                : PickedRows.of(batch, passing.stream().asLongStream().toArray());
    }

    private int position(String name) {
        return requireNonNull(tested.get(name));
    }

    private FileColumn column(String name) {
        return file.columns().get(position(name));
    }
}

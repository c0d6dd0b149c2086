package dev.arrowsmith.parquet.internal.scan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.abi.SelectiveSource;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.stream.NativeStream;
import dev.arrowsmith.parquet.internal.schema.MemberNames;
import dev.arrowsmith.parquet.internal.schema.SchemaUnion;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads files one after another, with one open at a time. A record import gets each file in that file's own schema.
 * Any other consumer gets the union, for which every footer is read first.
 */
public final class ScanSource implements SelectiveSource {
    /** Ordinary files decode to less than this many times their size. Only the excess counts as expansion. */
    private static final int USUAL_RATIO = 100;

    private final ScanRequest request;

    private @Nullable Function<Field, int[]> wanted;
    private @Nullable Field union;
    private boolean started;
    private double expansion;

    private int nextFile;
    private @Nullable OpenFile file;
    private @Nullable FileBatches batches;

    private ScanSource(ScanRequest request) {
        this.request = request;
    }

    /** Opens the first file, so that what is wrong with it or with the request shows at once. */
    public static NativeStream open(ScanRequest request) {
        ScanSource source = new ScanSource(request);
        try {
            if (source.openNext()) {
                request.requireKnownNames(requireNonNull(source.file));
            }
        } catch (Throwable e) {
            Failures.closeAfter(e, source);
            throw e;
        }
        return NativeStream.export(source);
    }

    /** Counts the rows that pass. With no filter, it reads only footers. */
    public static long count(ScanRequest request) {
        long rows = 0;
        if (request.condition() == null) {
            for (ListedFile listed : request.files()) {
                try (OpenFile file = OpenFile.open(listed)) {
                    rows = Math.addExact(rows, file.rows());
                }
            }
            return rows;
        }
        try (NativeStream stream = open(request)) {
            stream.select(schema -> new int[0]);
            for (ImportedArray batch = stream.lendNext(); batch != null; batch = stream.lendNext()) {
                rows += batch.length();
            }
            return rows;
        }
    }

    @Override
    public boolean select(Function<Field, int[]> columns) {
        if (!started) {
            wanted = columns;
            batches = file == null || file.rows() == 0 ? null : bind(file);
        }
        return !started;
    }

    @Override
    public Field field() {
        if (union == null) {
            SchemaUnion schemas = new SchemaUnion();
            for (int i = 0; i < request.files().size(); i++) {
                OpenFile current = i == nextFile - 1 ? file : null;
                try (OpenFile other =
                        current == null ? OpenFile.open(request.files().get(i)) : null) {
                    OpenFile each = requireNonNullElse(current, other);
                    schemas.add(
                            request.chosenOf(each, FileColumn::field).schema(),
                            each.bytes().toString());
                }
            }
            union = request.ordered(schemas.field());
        }
        return union;
    }

    @Override
    public Field batchField() {
        return requireNonNull(batches).schema();
    }

    @Override
    public boolean next(long array) {
        started = true;
        while (file != null) {
            if (file.rows() > 0 && nextOf(file, array)) {
                return true;
            }
            expansion = expandedBytes();
            close();
            openNext();
        }
        return false;
    }

    private boolean nextOf(OpenFile current, long array) {
        if (batches == null) {
            batches = bind(current);
        }
        try {
            return batches.next(array);
        } catch (ArrowException e) {
            throw current.bytes().blame(e);
        }
    }

    private FileBatches bind(OpenFile current) {
        Function<Field, int[]> columns = wanted;
        Field common = columns == null ? field() : null;
        try {
            if (columns != null) {
                ScanRequest.Chosen offered = request.chosenOf(current, ScanSource::forImport);
                ScanRequest.Chosen chosen = offered.only(columns.apply(offered.schema()));
                return new FileBatches(current, chosen.schema(), chosen.positions(), request);
            }
            ScanRequest.Chosen own = request.chosenOf(current, FileColumn::field);
            int[] positions = MemberNames.match(
                    MemberNames.of(requireNonNull(common).fields()),
                    MemberNames.of(own.schema().fields()));
            Arrays.setAll(positions, i -> positions[i] < 0 ? -1 : own.positions()[positions[i]]);
            return new FileBatches(current, common, positions, request);
        } catch (ArrowException e) {
            throw current.bytes().blame(e);
        }
    }

    /** An import reads any encoding, so none is made again for it. A tensor does need its fixed size. */
    private static Field forImport(FileColumn column) {
        return hasFixedList(column.field()) ? column.field() : column.plain();
    }

    private static boolean hasFixedList(Field field) {
        return field.format().startsWith("+w") || field.fields().stream().anyMatch(ScanSource::hasFixedList);
    }

    private boolean openNext() {
        file = nextFile < request.files().size() ? OpenFile.open(request.files().get(nextFile++)) : null;
        return file != null;
    }

    @Override
    public double expandedBytes() {
        return file == null || batches == null
                ? expansion
                : expansion
                        + Math.max(
                                0,
                                batches.decodedBytes()
                                        - (double) USUAL_RATIO * file.footer().start());
    }

    @Override
    public void close() {
        try (OpenFile _ = file;
                FileBatches _ = batches) {
            file = null;
            batches = null;
        }
    }
}

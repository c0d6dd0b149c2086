package dev.arrowsmith.parquet.internal.schema;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.schema.Field;
import dev.hardwood.schema.ColumnSchema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field of a file's schema, at any level.
 *
 * @param field its type as the file declares it
 * @param plain the same values as they are decoded: with no dictionary, no view and no fixed size for a list
 * @param definition the level from which an entry is not null here
 * @param leaf where the values are, unless it has children
 */
public record StoredColumn(
        Field field,
        Field plain,
        String path,
        Slots slots,
        int definition,
        List<StoredColumn> children,
        @Nullable Leaf leaf)
        implements FaultLocator {
    /** Says which entries of a page are rows of an array: those that start an element of the nearest list above it. */
    public record Slots(int definition, int repetition) {
        static final Slots ROWS = new Slots(0, 0);

        public boolean startAt(int entryDefinition, int entryRepetition) {
            return entryDefinition >= definition && entryRepetition <= repetition;
        }
    }

    /** The values of a column chunk. */
    public record Leaf(ColumnSchema schema, SparkFile spark) {}

    @Override
    public ArrowException error(Code code, long row, String problem) {
        return Failures.at(code, path, row, problem);
    }

    /** Returns the leaves at or below this column, in the file's order. */
    public Stream<StoredColumn> leaves() {
        return leaf != null ? Stream.of(this) : children.stream().flatMap(StoredColumn::leaves);
    }
}

package dev.arrowsmith.internal.view;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.mapping.Binding;
import dev.arrowsmith.internal.mapping.ColumnSpec;
import dev.arrowsmith.internal.mapping.ListDecoder;
import dev.arrowsmith.internal.mapping.TypeMapping;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Source;
import org.jspecify.annotations.Nullable;

/**
 * A column at any depth of a view: what Java declares, and the rows that hold it.
 *
 * @param dimension what reads it if it is an inner dimension of a tensor, whose rows are places in the storage
 * @param <T> the Java type of a value
 */
public record ViewedColumn<T>(
        ViewScope scope,
        TypeMapping<T> mapping,
        String path,
        Selection rows,
        @Nullable ListDecoder<?, ?> dimension) {
    /** Returns a member of some structs, which are plain and present. With no binding they have no members. */
    public static <T> ViewedColumn<T> member(
            ViewScope scope, ColumnSpec<T> column, @Nullable Binding binding, String path, Selection structs) {
        Source bound = binding == null ? null : binding.source(column.index());
        ArrayNode node = binding == null || bound == null
                ? scope.keep(MissingColumn.of(
                        column,
                        Failures.join(path, column.name()),
                        structs.node().length()))
                : binding.node(column.index(), structs.node());
        return new ViewedColumn<>(
                scope, column.mapping(), bound == null ? node.field().name() : bound.path(), structs.of(node), null);
    }

    /** Returns a new source, since binding to one changes it. */
    public Source source() {
        Source source = new Source(rows.node().field(), path);
        // Opening the view has refused any opaque type that is not the declared one.
        source.declare(rows.node().field());
        return source;
    }

    /** Returns the rows as an array of their own. */
    public ArrayNode toArray() {
        return rows.toArray(scope);
    }
}

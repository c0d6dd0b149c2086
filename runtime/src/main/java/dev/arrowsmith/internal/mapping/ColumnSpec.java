package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Mapping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One column of a record or table, or one case of a sealed interface.
 *
 * @param spellings the name, and then the aliases
 * @param ifMissing gives the value of a missing column, where that is not null
 * @param <T> the Java type
 */
public record ColumnSpec<T>(
        int index,
        List<String> spellings,
        Mapping<T> declared,
        boolean mayBeMissing,
        @Nullable Supplier<T> ifMissing,
        List<String> entries)
        implements Column<T> {
    public static <T> ColumnSpec<T> of(int index, String name, Mapping<T> mapping) {
        return new ColumnSpec<>(index, List.of(name), mapping, false, null, List.of());
    }

    public static List<ColumnSpec<?>> all(List<? extends Column<?>> columns) {
        List<ColumnSpec<?>> specs = new ArrayList<>(columns.size());
        for (Column<?> column : columns) {
            specs.add((ColumnSpec<?>) column);
        }
        return specs;
    }

    /** Returns the index of each column among a struct's or union's children, or {@link Names#MISSING}. */
    public static int[] find(List<ColumnSpec<?>> columns, Source parent) {
        return Names.ofChildren(parent.field())
                .find(columns.stream().map(ColumnSpec::spellings).toList(), parent.path());
    }

    /** Does what {@link #find} does, and refuses a missing column unless it is optional. */
    public static int[] require(List<ColumnSpec<?>> columns, Source parent) {
        int[] children = find(columns, parent);
        for (ColumnSpec<?> column : columns) {
            if (children[column.index] == Names.MISSING && !column.mayBeMissing) {
                throw Names.ofChildren(parent.field()).missing(column.name(), parent.path());
            }
        }
        return children;
    }

    /** Returns the mapping of a column that has a value in each row, as all do but some of a table. */
    public TypeMapping<T> mapping() {
        return (TypeMapping<T>) declared;
    }

    public String name() {
        return spellings.getFirst();
    }

    public Field field() {
        return described(mapping().field(name()));
    }

    /** Adds this column's metadata to a field's own. */
    public Field described(Field field) {
        return entries.isEmpty()
                ? field
                : field.withMetadata(field.rawMetadata().withEntries(entries));
    }

    @Override
    public Column<T> aliases(String... aliases) {
        List<String> all = new ArrayList<>(spellings);
        Collections.addAll(all, aliases);
        return new ColumnSpec<>(index, List.copyOf(all), declared, mayBeMissing, ifMissing, entries);
    }

    @Override
    public Column<T> optional() {
        return new ColumnSpec<>(index, spellings, declared, true, ifMissing, entries);
    }

    @Override
    public Column<T> ifMissing(Supplier<T> value) {
        return new ColumnSpec<>(index, spellings, declared, true, value, entries);
    }

    @Override
    public Column<T> metadata(String... newEntries) {
        return new ColumnSpec<>(index, spellings, declared, mayBeMissing, ifMissing, List.of(newEntries));
    }
}

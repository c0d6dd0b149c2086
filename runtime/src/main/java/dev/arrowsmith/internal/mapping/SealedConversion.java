package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.internal.write.UnionColumn;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A sealed interface of records, as a union or as a struct with exactly one child set.
 *
 * @param <T> the interface
 */
public final class SealedConversion<T> extends Conversion<T> {
    private final String form;
    private final ToIntFunction<T> caseOf;
    private final List<ColumnSpec<?>> cases = new ArrayList<>();

    /** Stores the cases as {@code +s}, {@code +ud} or {@code +us}. */
    public SealedConversion(String form, ToIntFunction<T> caseOf, List<Column<? extends T>> records) {
        this.form = form;
        this.caseOf = caseOf;
        for (ColumnSpec<?> record : ColumnSpec.all(records)) {
            cases.add(asCase(record));
        }
    }

    private static <C> ColumnSpec<C> asCase(ColumnSpec<C> record) {
        TypeMapping<C> mapping =
                new CaseConversion<>(record.mapping().conversion()).mapping().nullable();
        return new ColumnSpec<>(record.index(), record.spellings(), mapping, true, null, record.entries());
    }

    @Override
    Field field() {
        Field struct = RecordConversion.struct(cases);
        String typeIds =
                IntStream.range(0, cases.size()).mapToObj(Integer::toString).collect(Collectors.joining(","));
        return form.equals("+s") ? struct : Field.of(form + ":" + typeIds, struct.fields());
    }

    @Override
    OutputColumn column(Slot slot) {
        if (form.equals("+s")) {
            return RecordConversion.struct(cases, slot);
        }
        List<OutputColumn> columns = new ArrayList<>(cases.size());
        for (ColumnSpec<?> each : cases) {
            columns.add(each.mapping().conversion().column(slot.part(each.name(), true)));
        }
        return new UnionColumn(slot, form.equals("+ud"), columns);
    }

    @Override
    @SuppressWarnings("unchecked") // Each case is a T, and is given its own values alone.
    Sink<T> sink(OutputColumn column) {
        List<OutputColumn> columns =
                column instanceof UnionColumn union ? union.cases() : ((StructColumn) column).members();
        List<Sink<T>> sinks = new ArrayList<>(cases.size());
        for (ColumnSpec<?> each : cases) {
            sinks.add((Sink<T>) each.mapping().conversion().sink(columns.get(each.index())));
        }
        return orNull(column, (row, value) -> {
            int index = caseOf.applyAsInt(value);
            if (column instanceof UnionColumn union) {
                sinks.get(index).set(union.open(row, index), value);
                return;
            }
            for (int i = 0; i < sinks.size(); i++) {
                sinks.get(i).set(row, i == index ? value : null);
            }
        });
    }

    @Override
    Decoder<T> decoder(Source source) {
        return source.family() == Family.UNION || source.family() == Family.STRUCT
                ? new SealedDecoder<>(cases, source)
                : source.mismatch("a sealed interface", "a union, or a struct with a child for each case");
    }
}

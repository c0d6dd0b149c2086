package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Temporals;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.StructColumn;
import dev.arrowsmith.internal.write.TimeColumn;
import dev.arrowsmith.spi.Sink;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;

/** A {@code Period}, as a struct that keeps its years apart, or as an interval that does not. */
public final class PeriodConversion extends Conversion<Period> {
    private static final List<ColumnSpec<?>> PARTS = List.of(part(0, "years"), part(1, "months"), part(2, "days"));

    private final boolean interval;

    /** Stores periods as {@code +s} or {@code tin}. */
    public PeriodConversion(String format) {
        this.interval = format.equals("tin");
    }

    private static ColumnSpec<Integer> part(int index, String name) {
        return ColumnSpec.of(index, name, new PrimitiveConversion<Integer>(Primitive.INT, "i").mapping());
    }

    @Override
    Field field() {
        return interval ? Field.of("tin") : RecordConversion.struct(PARTS);
    }

    @Override
    Sink<Period> sink(OutputColumn column) {
        if (column instanceof TimeColumn intervals) {
            return orNull(column, (row, value) -> {
                long months = 12L * value.getYears() + value.getMonths();
                if (months != (int) months) {
                    throw column.error(Code.VALUE, row, "found " + value + ", whose months pass an interval's 32 bits");
                }
                intervals.setInterval(row, new ArrowInterval((int) months, value.getDays(), 0));
            });
        }
        List<OutputColumn> parts = ((StructColumn) column).members();
        return orNull(column, (row, value) -> {
            ((NumberColumn) parts.get(0)).setBits(row, value.getYears());
            ((NumberColumn) parts.get(1)).setBits(row, value.getMonths());
            ((NumberColumn) parts.get(2)).setBits(row, value.getDays());
        });
    }

    @Override
    boolean isImmutable() {
        return true;
    }

    @Override
    Decoder<Period> decoder(Source source) {
        if (source.family() == Family.INTERVAL) {
            return Decoder.perCell(PeriodConversion::ofInterval);
        }
        if (source.family() != Family.STRUCT) {
            return source.mismatch("Period", "intervals, and structs of years, months and days");
        }
        Binding parts = Binding.byName(PARTS, source);
        return (node, cells) -> {
            int[] years = (int[]) parts.array(0, Primitive.INT, node, cells);
            int[] months = (int[]) parts.array(1, Primitive.INT, node, cells);
            int[] days = (int[]) parts.array(2, Primitive.INT, node, cells);
            List<Period> periods = new ArrayList<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                periods.add(Period.of(years[i], months[i], days[i]));
            }
            return periods;
        };
    }

    private static Period ofInterval(ArrayNode node, long row) {
        ArrowInterval value = Temporals.interval(node, row);
        if (value.nanos() != 0) {
            throw node.error(Code.VALUE, row, "found " + value + ", but a Period has no time. Use ArrowInterval");
        }
        return Period.of(0, value.months(), value.days()).normalized();
    }
}

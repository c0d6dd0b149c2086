package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.schema.TensorType;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.Slot;
import java.util.List;
import java.util.function.Function;

/**
 * A table's column of fixed-size lists, whose rows follow one another in one primitive array.
 *
 * @param row the conversion that one row would have
 * @param <C> the array
 */
public record FlatRows<C>(ListConversion<C, ?> row, String name) implements WholeColumn<C> {
    @Override
    public Field columnField(String columnName) {
        return row.mapping().field(columnName);
    }

    @Override
    public long rows(C column) {
        int length = row.container.size(column);
        if (length % row.fixedSize() != 0) {
            String problem = "its " + length + " values do not make whole rows of " + row.fixedSize();
            throw Failures.at(Code.SHAPE, name, problem);
        }
        return length / row.fixedSize();
    }

    @Override
    public ArraySpec export(C column, long rows, Slot batch, String columnName) {
        ListColumn lists = row.column(batch.member(columnName, false));
        lists.openAll(rows);
        row.container.spreader(lists.elements()).spread(column, row.container.size(column), 0);
        return lists.finish(rows);
    }

    @Override
    public Function<ArrayNode, C> columnReader(Source source) {
        TensorType tensor = TensorType.of(source.field(), source.path());
        boolean sameForm = !source.isEncoded()
                && source.field().format().equals(row.field().format())
                && (tensor == null || !tensor.isPermuted());
        return node -> sameForm && node.nullCount() == 0
                ? row.columnReader(source.child(0)).apply(node.child(0))
                : joinRows(source, node);
    }

    @SuppressWarnings("unchecked") // It is an array of the same primitive.
    private C joinRows(Source source, ArrayNode node) {
        Container<List<C>, C> list = new Container<>(Container.Form.LIST, row.mapping(), null);
        List<C> rows = new ListConversion<>("+l", list).columnReader(source).apply(node);
        Primitive primitive = row.container.primitives().primitive();
        int size = row.fixedSize();
        C joined = (C) primitive.newArray(Limits.requireFits(node, (long) rows.size() * size, primitive.kind.width));
        for (int i = 0; i < rows.size(); i++) {
            System.arraycopy(rows.get(i), 0, joined, i * size, size);
        }
        return joined;
    }
}

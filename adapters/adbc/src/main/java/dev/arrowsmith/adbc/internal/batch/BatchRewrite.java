package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.column.RootBuilder;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongPredicate;

/** Applies a dialect's {@link ColumnRule}s to batches, at every depth. It copies only the columns that a rule converts. */
public final class BatchRewrite {
    private final Field source;
    private final ColumnRule rule;
    private final List<BatchRewrite> children;
    private final Field field;
    private final boolean checks;
    private final boolean converts;
    private final boolean renumbers;

    /** Plans for batches of a field. The rules are given each column's parent, and then the column. */
    public BatchRewrite(Field batch, BiFunction<Field, Field, ColumnRule> rules) {
        this(batch, ColumnRule.keep(batch), rules);
    }

    private BatchRewrite(Field source, ColumnRule rule, BiFunction<Field, Field, ColumnRule> rules) {
        this.source = source;
        this.rule = rule;
        Field values = source.decoded("");
        boolean encoded = !values.equals(source);
        this.children = (encoded ? List.of(values) : source.fields())
                .stream()
                        .map(child -> new BatchRewrite(child, rules.apply(source, child), rules))
                        .toList();
        // Beneath an encoding or a conversion, only the checks apply.
        boolean whole = encoded || rule.conversion() != null;
        List<Field> fields = children.stream().map(BatchRewrite::field).toList();
        this.field = whole || fields.equals(source.fields())
                ? rule.field()
                : rule.field().withChildren(fields);
        this.checks = rule.check() != null || children.stream().anyMatch(child -> child.checks);
        this.renumbers =
                source.type().family() == Family.UNION && !source.format().equals(field.format());
        this.converts = whole
                ? rule.conversion() != null
                : renumbers || children.stream().anyMatch(child -> child.converts);
    }

    public Field field() {
        return field;
    }

    /** Fills an {@code ArrowArray} from a batch, which the caller still closes. Returns the number of rows. */
    public long move(ImportedArray batch, long firstRow, long array) {
        ArrayNode node = batch.open(Memory.ALL, source, firstRow);
        check(node);
        if (converts) {
            try (BufferSet buffers = new BufferSet()) {
                buffers.borrow(batch);
                convert(node, Reexport.of(node), row -> true, buffers).exportTo(array, buffers);
            }
        } else {
            Struct.ARRAY.move(batch.address(), array);
        }
        return node.length();
    }

    public void check(ArrayNode batch) {
        check(batch, row -> true);
    }

    private void check(ArrayNode node, LongPredicate used) {
        ColumnCheck check = rule.check();
        if (check != null) {
            for (long row = check.find(node, 0); row < node.length(); row = check.find(node, row + 1)) {
                if (node.isValid(row) && used.test(row)) {
                    throw node.error(Code.VALUE, row, check.problem());
                }
            }
        }
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).checks) {
                children.get(i).check(node.isEncoded() ? node.values() : node.child(i), new UsedRows(node, i, used));
            }
        }
    }

    private ArraySpec convert(ArrayNode node, ArraySpec kept, LongPredicate used, BufferSet buffers) {
        Function<Object, Object> conversion = rule.conversion();
        if (conversion != null) {
            return build(node, used, conversion, buffers);
        }
        if (!converts) {
            return kept;
        }
        if (node.offset() != 0) {
            throw node.error(Code.OFFSET, Failures.NO_ROW, "the driver sent a nested column with an offset");
        }
        ArraySpec[] specs = new ArraySpec[children.size()];
        Arrays.setAll(
                specs,
                i -> children.get(i).convert(node.child(i), kept.child(i), new UsedRows(node, i, used), buffers));
        return (renumbers ? casesInOrder(node, buffers) : kept).withChildren(specs);
    }

    private static ArraySpec casesInOrder(ArrayNode union, BufferSet buffers) {
        Buffer ids = buffers.newBuffer(union.length(), 1);
        for (long row = 0; row < union.length(); row++) {
            ids.putByte(row, (byte) union.caseOf(row));
        }
        return ArraySpec.of(union.length(), 0, ids.seal(union.length()));
    }

    private ArraySpec build(
            ArrayNode node, LongPredicate used, Function<Object, Object> conversion, BufferSet buffers) {
        CellValues cells = new CellValues(node.field());
        try (RootBuilder root = new RootBuilder(Column.inferredFrom(field.withNullable(true)), null)) {
            root.expect(node.length(), /* isCertain= */ true);
            for (long row = 0; row < node.length(); row++) {
                Object given = used.test(row) ? cells.get(node, row) : null;
                Object converted;
                try {
                    converted = given == null ? null : conversion.apply(given);
                } catch (ArithmeticException e) {
                    throw node.error(Code.VALUE, row, String.valueOf(e.getMessage()));
                }
                root.column().set(root.next(), converted);
            }
            return root.finish((array, own) -> {
                buffers.borrow(own);
                return array;
            });
        }
    }
}

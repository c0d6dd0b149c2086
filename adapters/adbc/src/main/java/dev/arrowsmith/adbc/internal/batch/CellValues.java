package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.convert.ValueRule;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import java.math.BigInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads any cell as the Java value that its Arrow type stands for, by the runtime's rules. */
public final class CellValues {
    private final ValueRule<?> rule;

    /** Prepares for the arrays of a field. */
    public CellValues(Field encoded) {
        this.rule = ruleOf(encoded.decoded(""));
    }

    /** Returns a value of a type that can be bound as a parameter. */
    public static @Nullable Object read(ArrayNode node, long row) {
        return new CellValues(node.field()).get(node, row);
    }

    public static boolean isUuid(Field field) {
        return field.format().equals("w:16") && field.extension().equals("arrow.uuid");
    }

    public @Nullable Object get(ArrayNode node, long row) {
        if (node.isNull(row)) {
            return null;
        }
        return node.isEncoded() ? get(node.values(), node.valueIndex(row)) : rule.read(node, row);
    }

    private static ValueRule<?> ruleOf(Field field) {
        Family family = field.type().family();
        if (family == Family.LIST) {
            CellValues elements = new CellValues(field.fields().getFirst());
            return (node, row) -> LongStream.range(node.start(row), node.start(row) + node.size(row))
                    .<@Nullable Object>mapToObj(element -> elements.get(node.child(0), element))
                    .toList();
        }
        Class<?> type = family == Family.STRUCT || family == Family.INTERVAL ? null : ScalarRules.naturalType(field);
        if (type == null) {
            return (node, row) -> {
                throw node.error(
                        Code.TYPE,
                        row,
                        "found " + FieldText.brief(field) + ", but only scalars and lists of them can be sent");
            };
        }
        Match match = Match.of(field, field.name());
        if (type == BigInteger.class) {
            return (node, row) -> node.integer(row) < 0 ? Numbers.decimal(node, row) : (Object) node.integer(row);
        }
        if (field.extension().equals("arrow.bool8")) {
            return ScalarRules.of(Boolean.class, match);
        }
        return type == Byte.class || type == Short.class
                ? ScalarRules.of(Integer.class, match)
                : ScalarRules.of(type, match);
    }
}

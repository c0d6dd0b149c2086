package dev.arrowsmith.internal.row;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the rows of one struct share. It is immutable. */
public final class RowHeader {
    private final Field field;
    private final int unionCase;
    private final List<List<@Nullable Object>> orders;

    // Both are immutable, so a race only repeats the work.
    private @Nullable Names names;
    private @Nullable Boolean hasBytes;

    /** Describes the rows of a struct. */
    public RowHeader(Field field) {
        this(field, -1, List.of());
    }

    private RowHeader(Field field, int unionCase, List<List<@Nullable Object>> orders) {
        this.field = field;
        this.unionCase = unionCase;
        this.orders = orders;
    }

    /** Describes the values of one case of a union, as rows of one column. */
    public static RowHeader ofCase(Field union, int index) {
        return new RowHeader(Field.of("+s", union.fields().get(index)).named(union.name()), index, List.of());
    }

    /** Returns a user's schema, after checking that it is one of rows. */
    public static Field requireStruct(ArrowField schema) {
        Field field = ((Field) requireNonNull(schema, "schema")).validated();
        if (field.type().family() != Family.STRUCT) {
            throw Failures.at(
                    Code.TYPE,
                    field.name(),
                    "found " + FieldText.brief(field) + ", but the schema of rows is a struct");
        }
        return field;
    }

    public RowHeader withOrders(List<List<@Nullable Object>> newOrders) {
        return new RowHeader(field, unionCase, newOrders);
    }

    public Field field() {
        return field;
    }

    /** Returns the position of the case that the rows are, which tells two of one name apart, or -1. */
    public int unionCase() {
        return unionCase;
    }

    /** Returns the values of the ordered dictionaries that the rows were read from, in the order of the schema, or none. */
    public List<List<@Nullable Object>> orders() {
        return orders;
    }

    public int positionOf(String name) {
        Names known = names;
        if (known == null) {
            names = known = Names.ofChildren(field);
        }
        return known.require(name);
    }

    /** Returns whether a value may hold a {@code byte[]}, which must not be handed out as it is. */
    boolean hasBytes() {
        Boolean known = hasBytes;
        if (known == null) {
            hasBytes = known = hasBytes(field);
        }
        return known;
    }

    private static boolean hasBytes(Field field) {
        Field values = field.decoded("");
        return values.type().family() == Family.BINARY
                || values.fields().stream().anyMatch(RowHeader::hasBytes);
    }
}

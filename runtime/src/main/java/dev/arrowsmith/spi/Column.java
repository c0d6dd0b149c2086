package dev.arrowsmith.spi;

import dev.arrowsmith.internal.schema.DefaultFields;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.TensorType;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A column as Java declares it: the field that it exports as, and what an import needs to know beyond that. This is all
 * that generated code tells the runtime about a type. It is immutable once it is shared.
 */
@SuppressWarnings("exports") // The runtime's own layers read the internal field.
public final class Column {
    /** The {@link #size()} of lists that may have any. */
    public static final int ANY_SIZE = -1;

    /** What a column stands for, where its field does not tell. */
    public enum Role {
        PLAIN,
        /** A number that Java takes for a year. */
        YEAR,
        /** A key and a value, which match by position. */
        ENTRY,
        /** Children of which each row has exactly one. */
        CASES,
        /** One of those. */
        CASE,
        /** A table's column, which Java holds as one list of all rows. */
        WHOLE,
        /** A table's column that Java holds in native memory. */
        STRING_COLUMN
    }

    /** What Java makes of a null. */
    public enum Nulls {
        REFUSED,
        NULL,
        /** A value that says so, also within a parent's null. */
        EMPTY,
        /** A value like any other. */
        VALUE
    }

    private Field field;
    private List<Column> children;
    private Role role = Role.PLAIN;
    private Nulls nulls = Nulls.REFUSED;
    private int size = ANY_SIZE;
    private int rank;
    private boolean inferred;
    private List<String> aliases = List.of();
    private boolean optional;
    private @Nullable Object ifMissing;
    private RoundingMode rounding = RoundingMode.UNNECESSARY;
    private String ifUnknown = "";

    private Column(Field field, List<Column> children) {
        this.field = field;
        this.children = children;
    }

    /** Returns the column that a field implies, for a schema that is known only at run time. */
    public static Column inferredFrom(Field field) {
        Field dictionary = field.dictionary();
        List<Column> children = new ArrayList<>();
        for (Field child : dictionary != null ? List.of(dictionary) : field.fields()) {
            children.add(inferredFrom(child));
        }
        Column column = new Column(field, children);
        column.nulls = field.nullable() || field.format().equals("n") ? Nulls.NULL : Nulls.REFUSED;
        column.inferred = true;
        if (field.format().equals("+m")
                && children.size() == 1
                && children.getFirst().children.size() == 2) {
            // The specification forbids these nulls, whatever the flags say.
            Column entry = children.getFirst();
            entry.role = Role.ENTRY;
            entry.nulls = Nulls.REFUSED;
            entry.children.getFirst().nulls = Nulls.REFUSED;
        }
        return column;
    }

    /** Declares a column of a format that takes no children. */
    public static Column of(String format) {
        return new Column(Field.of(format), List.of());
    }

    /** Declares a column with the default form of a type of the JDK. */
    public static Column of(Class<?> type) {
        return declared(DefaultFields.of(type));
    }

    /** Declares an {@code OffsetDateTime} or {@code ZonedDateTime} that keeps its offset or zone, beside an instant of a format. */
    public static Column zoned(Class<?> type, String instantFormat) {
        return declared(DefaultFields.zoned(type, instantFormat));
    }

    private static Column declared(Field field) {
        Column column = inferredFrom(field.withNullable(false));
        column.inferred = false;
        return column;
    }

    /** Declares text as 32-bit indices into a dictionary. */
    public static Column dictionary(String textFormat) {
        return new Column(Field.encoded("i", Field.of(textFormat)), List.of(of(textFormat)));
    }

    /** Declares an enum, as its names or as indices into a dictionary of all of them. */
    public static Column enumeration(Supplier<Enum<?>[]> values, boolean dictionary) {
        List<String> names = new ArrayList<>();
        try {
            for (Enum<?> constant : values.get()) {
                names.add(constant.name());
            }
        } catch (NullPointerException e) {
            throw new IllegalStateException(
                    "An enum's constants are needed while it is creating them."
                            + " Move the call from its constructor to a static field or block",
                    e);
        }
        return dictionary ? new Column(DefaultFields.ofEnum(names), List.of(of("u"))) : of("u");
    }

    /** Declares lists, as {@code +l}, {@code +L} or {@code +w:N}. */
    public static Column list(String format, Column element) {
        Column column = parent(format, element.named("item"));
        column.size = format.startsWith("+w:") ? column.field.type().width() : ANY_SIZE;
        return column;
    }

    /** Declares a tensor, which flattens the outer {@code rank} levels of lists of fixed sizes. */
    public static Column tensor(int rank, Column lists) {
        List<Integer> shape = new ArrayList<>();
        Column level = lists;
        for (; shape.size() < rank; level = level.element()) {
            shape.add(level.size);
        }
        // The extension's storage type has a nullable child, whatever it holds.
        Column column = lists.with(TensorType.rowMajor(shape).field(level.field.withNullable(true)));
        column.rank = rank;
        return column;
    }

    /** Declares a tensor that Java holds as one flat array, in row-major order. */
    public static Column flatTensor(Column element, Integer... shape) {
        TensorType tensor = TensorType.rowMajor(List.of(shape));
        Column list = list("+w:" + tensor.size(), element);
        return list.with(tensor.field(list.element().field.withNullable(true)));
    }

    /** Declares a map. */
    public static Column map(Column key, Column value) {
        return parent(
                "+m",
                struct(key.named("key"), value.named("value")).named("entries").as(Role.ENTRY));
    }

    /** Declares a struct. */
    public static Column struct(Column... members) {
        return parent("+s", members);
    }

    /** Declares cases, as {@code +s}, {@code +ud} or {@code +us}. An empty one is a boolean: Parquet has no empty struct. */
    public static Column cases(String form, Column... structs) {
        Column[] cases = new Column[structs.length];
        StringJoiner typeIds = new StringJoiner(",", form + ":", "");
        for (int i = 0; i < cases.length; i++) {
            Column stored = structs[i].children.isEmpty()
                    ? structs[i].with(Field.of("b").named(structs[i].name()))
                    : structs[i];
            cases[i] = stored.as(Role.CASE).nullable().optional();
            typeIds.add(Integer.toString(i));
        }
        return parent(form.equals("+s") ? form : typeIds.toString(), cases).as(Role.CASES);
    }

    /** Declares a table's column of these rows. */
    public static Column whole(Column rows) {
        return new Column(rows.field, List.of(rows)).as(Role.WHOLE);
    }

    private static Column parent(String format, Column... children) {
        List<Field> fields = new ArrayList<>(children.length);
        for (Column child : children) {
            fields.add(child.field);
        }
        return new Column(Field.of(format, fields), List.of(children));
    }

    /** Returns this column with a name. */
    public Column named(String name) {
        return with(field.named(name));
    }

    /** Returns this column with more metadata, each entry as {@code key=value}. */
    public Column metadata(String... entries) {
        return with(field.withMetadata(field.rawMetadata().withEntries(List.of(entries))));
    }

    /** Returns this column as one that admits nulls. */
    public Column nullable() {
        return nullable(Nulls.NULL);
    }

    /** Returns this column as one that admits nulls with a meaning. */
    public Column nullable(Nulls meaning) {
        Column column = with(field.withNullable(true));
        column.nulls = meaning;
        return column;
    }

    /** Returns this column in a role. */
    public Column as(Role newRole) {
        Column column = with(field);
        column.role = newRole;
        return column;
    }

    /** Returns this column with other names that it may have on import. */
    public Column aliases(String... names) {
        Column column = with(field);
        column.aliases = List.of(names);
        return column;
    }

    /** Returns this column as one that reads as null when it is missing. */
    public Column optional() {
        Column column = with(field);
        column.optional = true;
        return column;
    }

    /** Returns this column as one that has a value when it is missing: a box, a string or an enum's constant. */
    public Column ifMissing(Object value) {
        Column column = optional();
        column.ifMissing = value;
        return column;
    }

    /** Returns this enum's column with the name of the constant that stands for an unknown one. */
    public Column ifUnknown(String constant) {
        Column column = with(field);
        column.ifUnknown = constant;
        return column;
    }

    /** Returns this column as one that drops the digits that it cannot hold. */
    public Column rounding(RoundingMode mode) {
        Column column = with(field);
        column.rounding = mode;
        return column;
    }

    private Column with(Field newField) {
        Column copy = new Column(newField, children);
        copy.role = role;
        copy.nulls = nulls;
        copy.size = size;
        copy.rank = rank;
        copy.inferred = inferred;
        copy.aliases = aliases;
        copy.optional = optional;
        copy.ifMissing = ifMissing;
        copy.rounding = rounding;
        copy.ifUnknown = ifUnknown;
        return copy;
    }

    /** Returns the field that it exports as. */
    public Field field() {
        return field;
    }

    /** Returns its name on export. */
    public String name() {
        return field.name();
    }

    /** Returns its name, and then its aliases. */
    public List<String> spellings() {
        List<String> spellings = new ArrayList<>(List.of(name()));
        spellings.addAll(aliases);
        return spellings;
    }

    /** Returns its members, its cases, its element, its dictionary's values, or a tensor's next dimension. */
    public List<Column> children() {
        return children;
    }

    /** Returns its only child. */
    public Column element() {
        return children.getFirst();
    }

    /** Returns the column of the values behind any dictionary or runs. */
    public Column decoded() {
        boolean encoded = role != Role.WHOLE
                && (field.dictionary() != null || field.format().equals("+r"));
        return encoded ? children.getLast().decoded() : this;
    }

    /** Returns what it stands for. */
    public Role role() {
        return role;
    }

    /** Returns what Java makes of a null. */
    public Nulls nulls() {
        return nulls;
    }

    /** Returns the size of each list, which for a tensor is that of its first dimension, or {@link #ANY_SIZE}. */
    public int size() {
        return inferred && field.type().layout() == Layout.FIXED_LIST
                ? field.type().width()
                : size;
    }

    /** Returns the number of levels of lists that its field flattens, or 0. */
    public int rank() {
        return rank;
    }

    /** Returns whether a field alone stands behind it, so that no Java type has asked for its bits or its shape. */
    public boolean isInferred() {
        return inferred;
    }

    /** Returns whether it may be missing on import. */
    public boolean isOptional() {
        return optional;
    }

    /** Returns the value that it then has, if that is not null. */
    public @Nullable Object missingValue() {
        return ifMissing;
    }

    /** Returns how it drops digits. */
    public RoundingMode roundingMode() {
        return rounding;
    }

    /** Returns the name of the constant that stands for an unknown one, or the empty string. */
    public String unknownConstant() {
        return ifUnknown;
    }
}

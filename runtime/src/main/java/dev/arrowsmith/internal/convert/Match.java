package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.schema.Opaque;
import dev.arrowsmith.spi.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A producer's column, matched with what Java declares for it. It is immutable, and finds the matches below it on demand.
 *
 * @param encoded the producer's field, with any dictionary or runs
 * @param path what errors call the column
 * @param position its place among its parent's children, {@link #MISSING} or {@link #SELF}
 * @param rivals the siblings that have one of its names too, and that no other column reads
 * @param dimension set where the rows are places in the storage of a tensor or a table's column, which is {@code encoded}
 */
public record Match(
        Field encoded,
        Column declared,
        String path,
        int position,
        List<Integer> rivals,
        @Nullable Dimension dimension) {
    public static final int MISSING = Names.MISSING;

    /** The position of a column that reads its parent's own array. */
    public static final int SELF = -2;

    private static final Field NULLS = Field.of("n").withNullable(true);

    public static Match of(Field producer, Column declared, String path) {
        return new Match(producer, declared, path, SELF, List.of(), null);
    }

    /** Matches a producer's column with itself. */
    public static Match of(Field producer, String path) {
        return of(producer, Column.inferredFrom(producer), path);
    }

    /** Returns the field of the values, behind any dictionary or runs. */
    public Field field() {
        return encoded.decoded(path);
    }

    public DataType type() {
        return field().type();
    }

    public Family family() {
        return type().family();
    }

    /** Returns the type that Java would export the values as. */
    public DataType declaredType() {
        return declared.decoded().field().type();
    }

    public boolean isEncoded() {
        return encoded.dictionary() != null || encoded.type(path).layout() == Layout.RUN_END;
    }

    public boolean hasExtension(String name) {
        return field().extension().equals(name) || encoded.extension().equals(name);
    }

    @Nullable
    String metadata(String key) {
        return encoded.metadata().getOrDefault(key, field().metadata().get(key));
    }

    /** Returns this column's array. A missing one has none, and gives its parent's, which must not be read. */
    public ArrayNode nodeIn(ArrayNode parent) {
        return position < 0 ? parent : parent.child(position);
    }

    /** Refuses an opaque type, unless its values are known: declared ones, text, nulls, 128-bit integers and UUIDs. */
    public void requireKnownType() {
        Field typed = encoded.extension().equals(Opaque.EXTENSION) ? encoded : field();
        String name = Opaque.typeName(typed);
        if (name == null || name.equals("uuid") || family() == Family.TEXT || family() == Family.NULL) {
            return;
        }
        boolean number = family() == Family.DECIMAL && field().format().equals("w:16");
        if (!number && (declared.isInferred() || !name.equals(Opaque.typeName(declared.field())))) {
            throw error(
                    Code.TYPE,
                    "found " + FieldText.brief(typed) + ", whose values only its producer knows."
                            + " Cast it there, or read binary storage as byte[]");
        }
    }

    /** Returns the name of an extension type that neither Arrow nor the Java side declares, or null. */
    @Nullable
    String unknownExtension() {
        String name = encoded.extension().isEmpty() ? field().extension() : encoded.extension();
        boolean own = !declared.isInferred() && name.equals(declared.field().extension());
        return name.isEmpty() || name.startsWith("arrow.") || own ? null : name;
    }

    /** Throws unless the values are those of a batch. */
    public void requireStruct(String javaType) {
        if (family() != Family.STRUCT) {
            throw error(
                    Code.TYPE,
                    "found " + FieldText.brief(field()) + ", but " + javaType + " reads a struct or a record batch");
        }
    }

    /** Returns the rule of a Java type that cannot read this column. */
    public <T> Mismatch<T> mismatch(String javaType, String expected) {
        return new Mismatch<>(this, ", but " + javaType + " reads " + expected);
    }

    public ArrowException error(Code code, String problem) {
        return Failures.at(code, path, problem);
    }

    /** Matches one of the producer's children, or a missing one, with a declared column. */
    Match child(int index, Column column, List<Integer> others) {
        Field child =
                index == MISSING ? NULLS.named(column.name()) : field().fields().get(index);
        String step = index != MISSING && type().isList() ? "[]" : child.name();
        Dimension whole = column.role() == Column.Role.WHOLE ? Dimension.WHOLE : null;
        return new Match(child, column, Failures.join(path, step), index, others, whole);
    }

    /** Matches one of the producer's children with itself. */
    Match child(int index) {
        return child(index, Column.inferredFrom(field().fields().get(index)), List.of());
    }

    /** Matches the same array with another declaration. */
    Match self(Column column, @Nullable Dimension next) {
        return new Match(encoded, column, path, position == MISSING ? MISSING : SELF, List.of(), next);
    }

    /**
     * Refuses a null that may only mean that the value stands under another of the column's names, as it does once files
     * from before and after a renaming are joined.
     */
    public void requireNoRival(ArrayNode struct, long row) {
        for (int rival : rivals) {
            if (struct.child(position).isNull(row) && !struct.child(rival).isNull(row)) {
                String other = Failures.quote(struct.child(rival).field().name());
                throw struct.child(position)
                        .error(
                                Code.VALUE,
                                row,
                                "found null, but " + other
                                        + ", which is another name for it, has a value. Merge the two columns, or"
                                        + " leave one out");
            }
        }
    }
}

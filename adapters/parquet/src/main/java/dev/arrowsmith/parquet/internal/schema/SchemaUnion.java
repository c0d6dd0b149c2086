package dev.arrowsmith.parquet.internal.schema;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Metadata;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one schema of several files: their columns by name, each in a type that holds all of their values. */
public final class SchemaUnion {
    private static final int UINT64_DIGITS = 20;

    /** Each schema, and the first file that has it. */
    private final Map<Field, String> files = new LinkedHashMap<>();

    /** Two types of one column that nothing holds both of. */
    private static final class Conflict extends Exception {
        private static final long serialVersionUID = 1;

        final String path;
        final String first;
        final String second;

        Conflict(String path, Field first, Field second) {
            this.path = path;
            this.first = FieldText.brief(first);
            this.second = FieldText.brief(second);
        }
    }

    public void add(Field schema, String file) {
        files.putIfAbsent(schema, file);
    }

    public Field field() {
        Field union = files.keySet().stream().findFirst().orElse(Field.of("+s"));
        // Names that differ in letter case may pair otherwise once all columns are known.
        for (int pass = 0; pass < 2 && files.size() > 1; pass++) {
            for (Map.Entry<Field, String> file : files.entrySet()) {
                try {
                    union = merge(union, file.getKey(), "");
                } catch (Conflict conflict) {
                    throw explain(conflict, file.getKey(), file.getValue());
                }
            }
        }
        return union;
    }

    private ArrowException explain(Conflict withAll, Field schema, String file) {
        for (Map.Entry<Field, String> other : files.entrySet()) {
            try {
                merge(other.getKey(), schema, "");
            } catch (Conflict conflict) {
                return error(conflict, other.getValue(), file);
            }
        }
        return error(withAll, "the other files", file);
    }

    private static ArrowException error(Conflict conflict, String first, String second) {
        String problem = "it is %s in %s, but %s in %s. Import the files as records, or read them one by one"
                .formatted(conflict.first, first, conflict.second, second);
        return Failures.at(Code.TYPE, conflict.path, problem);
    }

    private static Field merge(Field a, Field b, String path) throws Conflict {
        if (a.equals(b)) {
            return a;
        }
        if (a.format().equals("n") || b.format().equals("n")) {
            return (a.format().equals("n") ? b : a).named(a.name()).withNullable(true);
        }
        Field x = a.decoded(path);
        Field y = b.decoded(path);
        String format = x.format().equals(y.format()) ? x.format() : wider(x, y);
        if (format == null || !meanTheSame(a, b)) {
            throw new Conflict(path, a, b);
        }
        List<Field> children = format.equals("+s")
                ? members(x, y, path)
                : x.fields().isEmpty() ? List.of() : List.of(element(x, y, path));
        long flags = (a.flags() & b.flags()) | ((a.flags() | b.flags()) & Field.NULLABLE);
        Map<String, String> shared = new LinkedHashMap<>(a.metadata());
        shared.entrySet().retainAll(b.metadata().entrySet());
        Metadata metadata = a.rawMetadata().equals(b.rawMetadata()) ? a.rawMetadata() : Metadata.of(shared);
        return a.dictionary() != null && a.format().equals(b.format()) && x.equals(y)
                ? new Field(a.name(), a.format(), flags, metadata, List.of(), x)
                : new Field(a.name(), format, flags, metadata, children, null);
    }

    /** A writer that knows no extension types stores the same values, but two extensions mean different ones. */
    private static boolean meanTheSame(Field a, Field b) {
        return a.extension().isEmpty()
                || b.extension().isEmpty()
                || (a.extension().equals(b.extension())
                        && Objects.equals(
                                a.metadata().get(Metadata.EXTENSION_METADATA),
                                b.metadata().get(Metadata.EXTENSION_METADATA)));
    }

    private static List<Field> members(Field a, Field b, String path) throws Conflict {
        int[] partners = MemberNames.match(MemberNames.of(a.fields()), MemberNames.of(b.fields()));
        BitSet paired = new BitSet();
        List<Field> members = new ArrayList<>();
        for (Field member : a.fields()) {
            int partner = partners[members.size()];
            if (partner < 0) {
                members.add(member.withNullable(true));
            } else {
                paired.set(partner);
                members.add(merge(member, b.fields().get(partner), Failures.join(path, member.name())));
            }
        }
        for (int i = paired.nextClearBit(0); i < b.fields().size(); i = paired.nextClearBit(i + 1)) {
            members.add(b.fields().get(i).withNullable(true));
        }
        return members;
    }

    /** A map's key and value pair by position. */
    private static Field element(Field a, Field b, String path) throws Conflict {
        Field x = a.fields().getFirst();
        Field y = b.fields().getFirst();
        if (a.format().equals("+m") && b.format().equals("+m")) {
            return x.withChildren(List.of(
                    merge(x.fields().getFirst(), y.fields().getFirst(), path),
                    merge(x.fields().getLast(), y.fields().getLast(), path)));
        }
        return merge(x, y, path);
    }

    private static @Nullable String wider(Field a, Field b) {
        DataType x = a.type();
        DataType y = b.type();
        Set<Family> families = EnumSet.of(x.family(), y.family());
        if (EnumSet.of(Family.INTEGER, Family.DECIMAL).containsAll(families)) {
            return exactNumber(x, y);
        }
        if (EnumSet.of(Family.INTEGER, Family.FLOAT).containsAll(families)) {
            // pandas turns integers with gaps into doubles. One that a double cannot hold is refused in its row.
            return families.size() > 1 ? "g" : x.width() > y.width() ? a.format() : b.format();
        }
        if (EnumSet.of(Family.TEXT, Family.BINARY).containsAll(families)) {
            return families.contains(Family.BINARY) ? "z" : "u";
        }
        if (families.size() > 1) {
            return null;
        }
        return switch (x.family()) {
            case LIST -> "+l";
            case TIME, DURATION -> finer(a, b);
            case TIMESTAMP -> {
                String zone =
                        x.clock().zone().equals(y.clock().zone()) ? x.clock().zone() : "UTC";
                boolean mixed = isLocal(a) != isLocal(b)
                        && (x.clock().zone() + y.clock().zone()).length() > 0;
                yield mixed ? null : finer(a, b).substring(0, "tsn:".length()) + zone;
            }
            default -> null;
        };
    }

    private static boolean isLocal(Field timestamp) {
        return timestamp.type().clock().zone().isEmpty()
                && !timestamp.metadata().containsKey(StoredSchema.ZONE_KEY);
    }

    private static String finer(Field a, Field b) {
        return a.type().clock().ticksPerSecond() > b.type().clock().ticksPerSecond() ? a.format() : b.format();
    }

    private static @Nullable String exactNumber(DataType x, DataType y) {
        if (x.family() == Family.INTEGER && y.family() == Family.INTEGER) {
            boolean signed = !x.isUnsigned() || !y.isUnsigned();
            int width = Math.max(widthAs(x, signed), widthAs(y, signed));
            return width <= Long.BYTES ? LeafTypes.integer(width, signed) : LeafTypes.decimal(UINT64_DIGITS, 0);
        }
        int scale = Math.max(scale(x), scale(y));
        int precision = Math.max(wholeDigits(x), wholeDigits(y)) + scale;
        return precision <= LeafTypes.MAX_DIGITS ? LeafTypes.decimal(precision, scale) : null;
    }

    private static int widthAs(DataType integer, boolean signed) {
        return signed && integer.isUnsigned() ? 2 * integer.width() : integer.width();
    }

    private static int scale(DataType number) {
        return number.family() == Family.DECIMAL ? number.decimal().scale() : 0;
    }

    private static int wholeDigits(DataType number) {
        return number.family() == Family.DECIMAL
                ? number.decimal().precision() - number.decimal().scale()
                : (int) Math.ceil(number.width() * Math.log10(256));
    }
}

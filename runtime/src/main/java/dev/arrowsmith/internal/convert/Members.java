package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.spi.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the declared members of a struct, or the declared cases, with a producer's children. */
public final class Members {
    private Members() {}

    /** Returns why a column can hold no such struct, or null if it can. */
    public static @Nullable Mismatch<?> mismatchOf(Match struct) {
        Column declared = struct.declared().decoded();
        boolean isStruct = struct.family() == Family.STRUCT;
        if (declared.role() == Column.Role.ENTRY) {
            return isStruct && struct.field().fields().size() == 2
                    ? null
                    : struct.mismatch("an entry of a Map", "a struct of a key and a value");
        }
        boolean flag = declared.children().isEmpty() && struct.family() == Family.BOOLEAN;
        boolean bare = declared.role() == Column.Role.CASE
                && (flag || declared.children().size() == 1);
        return isStruct || bare ? null : struct.mismatch("a record", "a struct");
    }

    /**
     * Returns a match for each declared child. All are missing where the producer has no such children at all.
     *
     * @throws ArrowException {@code TYPE} if one is ambiguous, or is missing and not optional
     */
    public static List<Match> of(Match parent) {
        Column declared = parent.declared().decoded();
        List<Column> columns = declared.children();
        if (declared.role() == Column.Role.CASE && parent.family() != Family.NULL && isBare(parent)) {
            return List.of(parent.self(columns.getFirst(), null));
        }
        boolean takesUnion =
                declared.role() == Column.Role.CASES || parent.declaredType().family() == Family.UNION;
        if (!(takesUnion && parent.family() == Family.UNION)
                && (parent.family() != Family.STRUCT || mismatchOf(parent) != null)) {
            return inOrder(parent, index -> Match.MISSING);
        }
        List<Field> fields = parent.field().fields();
        if (declared.role() == Column.Role.ENTRY) {
            // Position decides, unless a plain list of structs names them the other way round.
            boolean swapped = fields.get(0).name().equalsIgnoreCase("value")
                    && fields.get(1).name().equalsIgnoreCase("key")
                    && !(declared.isInferred() && hasNames(fields, columns));
            return inOrder(parent, index -> swapped ? 1 - index : index);
        }
        // This also serves a schema in which a name stands twice.
        return hasNames(fields, columns) ? inOrder(parent, index -> index) : byName(parent, !takesUnion);
    }

    /** A case with one member also reads a column that is that value alone. */
    private static boolean isBare(Match parent) {
        List<Column> columns = parent.declared().children();
        if (columns.size() != 1 || parent.family() != Family.STRUCT) {
            return columns.size() == 1;
        }
        List<List<String>> wanted = List.of(columns.getFirst().spellings());
        return !columns.getFirst().isOptional()
                && Names.ofChildren(parent.field()).find(wanted, parent.path())[0] == Names.MISSING;
    }

    private static boolean hasNames(List<Field> fields, List<Column> columns) {
        boolean same = fields.size() == columns.size();
        for (int i = 0; same && i < columns.size(); i++) {
            same = fields.get(i).name().equals(columns.get(i).name());
        }
        return same;
    }

    private static List<Match> inOrder(Match parent, IntUnaryOperator position) {
        List<Match> matches = new ArrayList<>();
        for (Column column : parent.declared().decoded().children()) {
            matches.add(parent.child(position.applyAsInt(matches.size()), column, List.of()));
        }
        return matches;
    }

    private static List<Match> byName(Match parent, boolean required) {
        List<Column> columns = parent.declared().decoded().children();
        Names names = Names.ofChildren(parent.field());
        int[] positions = names.find(columns.stream().map(Column::spellings).toList(), parent.path());
        Set<Integer> read = IntStream.of(positions).boxed().collect(Collectors.toSet());
        List<Match> matches = new ArrayList<>();
        for (Column column : columns) {
            int position = positions[matches.size()];
            if (position == Names.MISSING && required && !column.isOptional()) {
                throw names.missing(column.name(), parent.path());
            }
            List<Integer> rivals = position == Names.MISSING || !required
                    ? List.of()
                    : names.allMatches(column.spellings()).stream()
                            .filter(other -> !read.contains(other))
                            .toList();
            matches.add(parent.child(position, column, rivals));
        }
        return matches;
    }
}

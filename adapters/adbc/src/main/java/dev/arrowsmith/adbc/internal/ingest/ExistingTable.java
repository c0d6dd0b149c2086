package dev.arrowsmith.adbc.internal.ingest;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table that exists.
 *
 * @param ingestible its name for the driver's own append, or null if that would not do what {@code INSERT} does
 */
public record ExistingTable(
        QualifiedName name,
        List<SqlType.Member> columns,
        @Nullable QualifiedName ingestible) {
    /**
     * Returns a batch's field with the table's names for its columns and their members. They match as on import.
     *
     * @throws ArrowException {@code TYPE} if the table lacks one
     */
    public Field label(Field batch) {
        return labelMembers(batch, columns, "");
    }

    public SqlType typeOf(String column) {
        return columns.stream()
                .filter(member -> member.name().equals(column))
                .findFirst()
                .orElseThrow()
                .type();
    }

    private Field label(Field field, SqlType type, String path) {
        Family family = field.type().family();
        if ((family == Family.STRUCT || family == Family.UNION) && type.hasNamedMembers()) {
            return labelMembers(field, type.members(), path);
        }
        if (family == Family.LIST && type.kind() == SqlType.Kind.LIST) {
            return field.withChildren(List.of(label(field.fields().getFirst(), type.member(0), path)));
        }
        if (family == Family.MAP && type.kind() == SqlType.Kind.MAP) {
            Field entry = field.fields().getFirst();
            List<Field> parts = IntStream.range(0, 2)
                    .mapToObj(i -> label(
                            entry.fields().get(i),
                            type.member(i),
                            Failures.join(path, type.members().get(i).name())))
                    .toList();
            return field.withChildren(List.of(entry.withChildren(parts)));
        }
        return field;
    }

    private Field labelMembers(Field parent, List<SqlType.Member> members, String path) {
        Names names = new Names(members.stream().map(SqlType.Member::name).toList());
        int[] found = names.find(
                parent.fields().stream().map(child -> List.of(child.name())).toList(), path);
        List<Field> labelled = new ArrayList<>();
        for (Field child : parent.fields()) {
            String childPath = Failures.join(path, child.name());
            int position = found[labelled.size()];
            if (position == Names.MISSING) {
                throw Failures.at(
                        Code.TYPE,
                        childPath,
                        "table " + name + " lacks it. Its " + (path.isEmpty() ? "columns" : "members there") + " are "
                                + names);
            }
            SqlType.Member member = members.get(position);
            labelled.add(label(child, member.type(), childPath).named(member.name()));
        }
        return parent.withChildren(labelled);
    }
}

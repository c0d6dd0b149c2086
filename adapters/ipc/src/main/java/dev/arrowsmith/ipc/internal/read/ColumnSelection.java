package dev.arrowsmith.ipc.internal.read;

import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns that are read from each record batch.
 *
 * @param field the schema of the result
 * @param chosen the position of each of its columns among all
 */
record ColumnSelection(Field field, List<Integer> chosen, boolean isWhole) {
    static ColumnSelection whole(Field all) {
        return new ColumnSelection(
                all, IntStream.range(0, all.fields().size()).boxed().toList(), true);
    }

    static ColumnSelection of(Field all, List<String> names) {
        List<Integer> chosen =
                names.stream().map(Names.ofChildren(all)::require).toList();
        List<Field> fields = chosen.stream().map(all.fields()::get).toList();
        return new ColumnSelection(all.withChildren(fields), chosen, false);
    }
}

package dev.arrowsmith.parquet.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.parquet.internal.array.PickedRows;
import dev.arrowsmith.parquet.internal.array.PlainText;
import dev.arrowsmith.parquet.internal.format.HiveNames;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Tells which folder each row belongs in. */
final class Partitioning {
    /** The longest name that common file systems take. */
    private static final int MAX_NAME_BYTES = 255;

    private final Path root;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> positions = new ArrayList<>();
    private boolean hasText;

    Partitioning(Path root, Field schema, List<String> columns) {
        this.root = root;
        Names present = Names.ofChildren(schema);
        for (String column : columns) {
            int position = present.require(column);
            Field field = schema.fields().get(position);
            if (!PlainText.spells(field) || field.name().isEmpty() || positions.contains(position)) {
                String rule =
                        ", but partitions are distinct, named columns of text, enums, integers, booleans, dates or"
                                + " UUIDs";
                throw Failures.at(Code.TYPE, column, "it is " + FieldText.brief(field) + rule);
            }
            names.add(field.name());
            positions.add(position);
            hasText |= field.decoded(column).type().family() == Family.TEXT;
        }
    }

    Set<Integer> positions() {
        return Set.copyOf(positions);
    }

    /** Returns whether a partition is text, which alone can be unfit to name a folder. */
    boolean hasText() {
        return hasText;
    }

    /** Refuses a row that {@link #split} would. */
    void check(PickedRows row) {
        folder(valuesAt(columnsOf(row), 0), row);
    }

    /** Returns the rows of each folder, in their order. */
    Map<Path, PickedRows> split(PickedRows rows) {
        List<PickedRows> columns = columnsOf(rows);
        Map<List<@Nullable String>, LongStream.Builder> byValues = new LinkedHashMap<>();
        for (int i = 0; i < rows.count(); i++) {
            byValues.computeIfAbsent(valuesAt(columns, i), key -> LongStream.builder())
                    .add(rows.row(i));
        }
        Map<Path, PickedRows> byFolder = new LinkedHashMap<>();
        for (Map.Entry<List<@Nullable String>, LongStream.Builder> partition : byValues.entrySet()) {
            PickedRows picked =
                    PickedRows.of(rows.node(), partition.getValue().build().toArray());
            byFolder.put(folder(partition.getKey(), picked), picked);
        }
        return byFolder;
    }

    private List<PickedRows> columnsOf(PickedRows rows) {
        return positions.stream().map(rows::member).toList();
    }

    private static List<@Nullable String> valuesAt(List<PickedRows> columns, int i) {
        List<@Nullable String> values = new ArrayList<>(columns.size());
        for (PickedRows column : columns) {
            values.add(column.isNull(i) ? null : PlainText.of(column.node(), column.row(i)));
        }
        return values;
    }

    private Path folder(List<@Nullable String> values, PickedRows rows) {
        Path folder = root;
        for (int i = 0; i < names.size(); i++) {
            String name = HiveNames.format(names.get(i), values.get(i));
            if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
                throw noName(rows, i, name, "it has more than " + MAX_NAME_BYTES + " bytes");
            }
            try {
                folder = folder.resolve(name);
            } catch (InvalidPathException e) {
                throw noName(rows, i, name, e.getReason() + ". Run Java in a UTF-8 locale");
            }
        }
        return folder;
    }

    private ArrowException noName(PickedRows rows, int column, String name, String cause) {
        return rows.node()
                .child(positions.get(column))
                .error(Code.VALUE, rows.row(0), Failures.quote(name) + " cannot name a folder: " + cause);
    }
}

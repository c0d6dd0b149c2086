package dev.arrowsmith.internal.data;

import dev.arrowsmith.internal.convert.ValueText;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Shows a schema and the first rows as a small table. */
final class Preview {
    private static final int ROWS = 10;
    private static final int COLUMNS = 20;

    private Preview() {}

    static String of(ArrayNode root) {
        boolean batch = root.type().layout() == Layout.STRUCT;
        int columnCount = batch ? root.field().fields().size() : 1;
        int shownRows = (int) Math.min(root.length(), ROWS);
        List<List<String>> columns = IntStream.range(0, Math.min(columnCount, COLUMNS))
                .mapToObj(i -> cells(root, batch ? root.child(i) : root, shownRows))
                .toList();

        StringJoiner table = new StringJoiner("\n");
        table.add(count(root.length(), "row") + ", " + count(columnCount, "column"));
        for (int line = 0; line < shownRows + 3 && !columns.isEmpty(); line++) {
            StringJoiner cells = new StringJoiner(" | ", "", columnCount > COLUMNS ? " | ..." : "");
            for (List<String> column : columns) {
                cells.add(column.get(line));
            }
            table.add(cells.toString().stripTrailing());
        }
        return root.length() > ROWS ? table.add("...").toString() : table.toString();
    }

    /** Returns a column's name, type, a rule and its values, all equally wide. */
    private static List<String> cells(ArrayNode root, ArrayNode column, int rows) {
        List<String> cells = new ArrayList<>();
        cells.add(ValueText.fitted(column.field().name()));
        cells.add(ValueText.fitted(FieldText.type(column.field(), /* deep= */ true)));
        for (int row = 0; row < rows; row++) {
            cells.add(root.isValid(row) ? ValueText.fitted(ValueText.of(column, row)) : "null");
        }
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        cells.add(2, "-".repeat(width));
        cells.replaceAll(cell -> cell + " ".repeat(width - cell.length()));
        return cells;
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

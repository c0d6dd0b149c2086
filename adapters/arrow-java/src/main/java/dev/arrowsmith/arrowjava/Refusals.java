package dev.arrowsmith.arrowjava;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Names what Arrow Java would misread, drop in silence, or reject with no word of the column. */
final class Refusals {
    private static final Pattern NARROW_DECIMAL = Pattern.compile("d:[^,]*,[^,]*,(32|64)");

    private Refusals() {}

    static void requireHoldable(ArrowField batch) {
        if (!batch.format().equals("+s")) {
            throw new ArrowException(
                    Code.TYPE,
                    "Arrow Java's root holds a record batch, but the data has the format " + batch.format()
                            + ". Make it a column with ArrowData.batch");
        }
        forEachColumn(batch, "", Refusals::requireHoldableColumn);
    }

    static void requireNoDictionary(ArrowField batch) {
        forEachColumn(batch, "", (path, field) -> {
            if (field.dictionary() != null) {
                throw refusal(path, "a root cannot hold its dictionary. Pass a CDataDictionaryProvider to receive it");
            }
        });
    }

    static void requireHoldableRows(ArrowData batch) {
        if (batch.length() > Integer.MAX_VALUE) {
            throw new ArrowException(
                    Code.SHAPE,
                    "The batch has " + batch.length() + " rows, but Arrow Java holds at most " + Integer.MAX_VALUE
                            + ". Pass it in slices");
        }
        if (batch.nullCount() != 0) {
            throw new ArrowException(
                    Code.NULL,
                    "The batch has " + batch.nullCount() + " null rows, which Arrow Java's root cannot hold."
                            + " Make it a struct column with ArrowData.batch");
        }
    }

    private static void requireHoldableColumn(String path, ArrowField field) {
        String format = field.format();
        List<ArrowField> children = field.children();
        if (NARROW_DECIMAL.matcher(format).matches()) {
            throw refusal(path, "Arrow Java has no 32- or 64-bit decimals, found " + format + ". Use 128 bits");
        }
        if (format.startsWith("+us:") && !children.stream().allMatch(child -> isReadableCase(child, children))) {
            throw refusal(
                    path,
                    "Arrow Java misreads a sparse union with a nested case or two cases of a type. Use DENSE_UNION");
        }
        if (children.stream().map(ArrowField::name).distinct().count() < children.size() && !format.equals("+r")) {
            throw refusal(path, "Arrow Java keeps one child for each name, but two have the same. Rename one");
        }
    }

    /** Arrow Java finds the child of a sparse union by its type, and a nested one by its type's name. */
    private static boolean isReadableCase(ArrowField child, List<ArrowField> cases) {
        String type = typeOf(child);
        boolean findable = switch (type) {
            case "+s" -> child.name().equals("struct");
            case "+l" -> child.name().equals("list");
            case "+m" -> child.name().equals("map");
            default -> !type.startsWith("+");
        };
        return findable
                && cases.stream().filter(other -> typeOf(other).equals(type)).count() == 1;
    }

    /** Returns the format without its parameters. */
    private static String typeOf(ArrowField field) {
        return field.format().split(":", 2)[0];
    }

    private static void forEachColumn(ArrowField parent, String prefix, BiConsumer<String, ArrowField> check) {
        for (ArrowField child : parent.children()) {
            String path = prefix + child.name();
            for (ArrowField field = child; field != null; field = field.dictionary()) {
                check.accept(path, field);
                forEachColumn(field, path + ".", check);
            }
        }
    }

    private static ArrowException refusal(String path, String problem) {
        return new ArrowException(Code.TYPE, path, -1, problem);
    }
}

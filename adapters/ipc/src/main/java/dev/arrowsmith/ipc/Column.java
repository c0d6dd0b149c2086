package dev.arrowsmith.ipc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A field, with what IPC adds to it.
 *
 * @param path the name that errors give it
 * @param width the bytes of a fixed-width value or of an offset, or the size of a fixed-size list
 */
record Column(
        Field field,
        String path,
        Layout layout,
        int width,
        List<Column> children,
        @Nullable Dictionary dictionary) {

    /** The values that a column's indices stand for, which arrive in messages of their own. */
    record Dictionary(long id, Column values) {}

    /** Returns whether the other column can stand on the same buffers and dictionaries. */
    boolean hasSameType(Column other) {
        return field.format().equals(other.field.format())
                && children.size() == other.children.size()
                && IntStream.range(0, children.size())
                        .allMatch(i -> children.get(i).hasSameType(other.children.get(i)))
                && (dictionary == null
                        ? other.dictionary == null
                        : other.dictionary != null && dictionary.id == other.dictionary.id);
    }

    ArrowException error(Code code, String problem) {
        return Faults.inColumn(code, path, problem);
    }
}

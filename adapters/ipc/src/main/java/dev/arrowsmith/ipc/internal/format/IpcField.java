package dev.arrowsmith.ipc.internal.format;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.FaultLocator;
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
public record IpcField(
        Field field,
        String path,
        Layout layout,
        int width,
        List<IpcField> children,
        @Nullable Dictionary dictionary) implements FaultLocator {

    /** The values that a column's indices stand for, which arrive in messages of their own. */
    public record Dictionary(long id, IpcField values) {}

    /** Returns whether the other column can stand on the same buffers and dictionaries. */
    boolean hasSameType(IpcField other) {
        return field.format().equals(other.field.format())
                && children.size() == other.children.size()
                && IntStream.range(0, children.size())
                        .allMatch(i -> children.get(i).hasSameType(other.children.get(i)))
                && (dictionary == null
                        ? other.dictionary == null
                        : other.dictionary != null && dictionary.id == other.dictionary.id);
    }

    /** Returns whether this field, or one within it, has a dictionary. */
    public boolean usesDictionary() {
        return dictionary != null || children.stream().anyMatch(IpcField::usesDictionary);
    }

    @Override
    public ArrowException error(Code code, long row, String problem) {
        return Failures.at(code, path, row, problem);
    }
}

package dev.arrowsmith.internal.text;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.StringColumnView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The read and search methods, which the column and the view share. */
public abstract sealed class TextReader implements StringColumnView permits NativeStringColumn, TextView {
    private final Needles needles = new Needles();

    TextReader() {}

    /** Returns the rows, or throws {@code STATE}. */
    abstract Strings strings();

    final void forgetSearches() {
        needles.clear();
    }

    /** Returns the rows, which include the given one. */
    final Strings stringsWith(long index) {
        Strings strings = strings();
        Objects.checkIndex(index, strings.size);
        return strings;
    }

    @Override
    public final long size() {
        return strings().size;
    }

    @Override
    public final long length() {
        return size();
    }

    @Override
    public final boolean isEmpty() {
        return size() == 0;
    }

    @Override
    public final boolean isEmpty(long index) {
        return byteLength(index) == 0;
    }

    @Override
    public final long byteSize() {
        return strings().byteSize();
    }

    @Override
    public final long nullCount() {
        return strings().nullCount;
    }

    @Override
    public final boolean isNull(long index) {
        return stringsWith(index).isNull(index);
    }

    @Override
    public final String get(long index) {
        return present(stringsWith(index), index).text(index);
    }

    private static Strings present(Strings strings, long row) {
        if (strings.isNull(row)) {
            throw strings.error(
                    Code.NULL, row, "found null, but expected a value. Ask isNull first, or give a default");
        }
        return strings;
    }

    @Override
    public final @Nullable String getOrDefault(long index, @Nullable String ifNull) {
        Strings strings = stringsWith(index);
        return strings.isNull(index) ? ifNull : strings.text(index);
    }

    @Override
    public final long byteLength(long index) {
        Strings strings = stringsWith(index);
        return strings.isNull(index) ? 0 : strings.length(index);
    }

    @Override
    public final int copyTo(long index, byte[] target, int targetOffset) {
        Strings strings = present(stringsWith(index), index);
        int length = strings.heapLength(index);
        Objects.checkFromIndexSize(targetOffset, length, target.length);
        strings.copy(strings.start(index), target, targetOffset, length);
        return length;
    }

    @Override
    @SuppressWarnings("NullAway") // No row is null.
    public final String[] toArray() {
        Strings strings = strings();
        for (long row = 0; strings.nullCount > 0 && row < strings.size; row++) {
            present(strings, row);
        }
        return Scans.toArray(strings, null);
    }

    @Override
    public final @Nullable String[] toArray(@Nullable String ifNull) {
        return Scans.toArray(strings(), ifNull);
    }

    @Override
    public final List<@Nullable String> asList() {
        strings();
        return new RowList<@Nullable String>(this::size, index -> getOrDefault(index, null));
    }

    @Override
    public final void print(Appendable out) {
        Strings strings = strings();
        try {
            out.append(toString()).append('\n');
            // The target is the caller's code, so each row asks again whether the column is open.
            for (long row = 0; row < strings.size; row++) {
                out.append(row + ": " + (isNull(row) ? "null" : '"' + get(row) + '"') + '\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public final boolean equalsAt(long index, String text) {
        return equalsAt(index, text, Blanks.KEEP);
    }

    @Override
    public final boolean equalsAt(long index, String text, Blanks blanks) {
        return needles.forRow(index, text, blanks).equalsRow(stringsWith(index), index);
    }

    @Override
    public final boolean startsWith(long index, String prefix) {
        return needles.forRow(index, prefix, Blanks.KEEP).startsRow(stringsWith(index), index);
    }

    @Override
    public final boolean endsWith(long index, String suffix) {
        return needles.forRow(index, suffix, Blanks.KEEP).endsRow(stringsWith(index), index);
    }

    @Override
    public final boolean contains(long index, String part) {
        return needles.forRow(index, part, Blanks.KEEP).isInRow(stringsWith(index), index);
    }

    @Override
    public final int compare(long first, long second) {
        Strings strings = stringsWith(first);
        Objects.checkIndex(second, strings.size);
        return Scans.compare(strings, first, second);
    }

    @Override
    public final long indexOf(String text) {
        return indexOf(text, Blanks.KEEP);
    }

    @Override
    public final long indexOf(String text, Blanks blanks) {
        return new RowFinder(strings(), needles.of(text, blanks), /* backward= */ false).find();
    }

    @Override
    public final long lastIndexOf(String text) {
        return lastIndexOf(text, Blanks.KEEP);
    }

    @Override
    public final long lastIndexOf(String text, Blanks blanks) {
        return new RowFinder(strings(), needles.of(text, blanks), /* backward= */ true).find();
    }

    @Override
    public final String toString() {
        String type = this instanceof StringColumn ? "StringColumn" : "StringColumnView";
        try {
            return type + "[" + size() + " rows, " + nullCount() + " null, " + byteSize() + " bytes]";
        } catch (ArrowException | WrongThreadException e) {
            return type + "[" + e.getMessage() + "]";
        }
    }
}

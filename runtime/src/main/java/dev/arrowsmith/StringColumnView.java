package dev.arrowsmith;

import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.internal.text.TextReader;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and searches a column of text in place. A view that came from a record view belongs to it.
 *
 * <p>Rows count from 0, and an index out of range is an {@link IndexOutOfBoundsException}. A null is not the empty
 * string: every predicate on it is false. Use after close is {@code STATE}.
 *
 * <p>Searches work on the stored UTF-8 bytes. Text with a lone surrogate has no such bytes, so searching for it is
 * {@code VALUE}. They allocate nothing per row, as long as a loop searches for no more texts than the column remembers:
 * 4,096 of under 256 bytes, and at least 32 of any length.
 */
@SuppressWarnings("exports")
public sealed interface StringColumnView permits StringColumn, TextReader {
    /** Returns the number of rows. */
    long size();

    /** Returns the number of rows, under the name that the other column views use. */
    long length();

    /** Returns whether there are no rows. */
    boolean isEmpty();

    /** Returns whether a row is null or the empty string. */
    boolean isEmpty(long index);

    /** Returns the number of bytes that the rows take, without offsets and bitmap. A producer's nulls may take some. */
    long byteSize();

    /** Returns the number of null rows. */
    long nullCount();

    /** Returns whether a row is null. */
    boolean isNull(long index);

    /** Returns a row's text. A null is {@code NULL}. */
    String get(long index);

    /** Returns a row's text, or {@code ifNull} for a null. */
    @Nullable
    String getOrDefault(long index, @Nullable String ifNull);

    /** Returns the number of a row's UTF-8 bytes, which is 0 for a null. */
    long byteLength(long index);

    /**
     * Copies a row's UTF-8 bytes into an array, and returns their number. A null is {@code NULL}.
     *
     * @throws IndexOutOfBoundsException if they do not fit; nothing is cut short
     */
    int copyTo(long index, byte[] target, int targetOffset);

    /** Returns every row's text. A null is {@code NULL}. */
    String[] toArray();

    /** Returns every row's text, with {@code ifNull} for each null. */
    @Nullable
    String[] toArray(@Nullable String ifNull);

    /** Returns a read-only list that follows this column, with {@code null} for each null. It copies nothing. */
    List<@Nullable String> asList();

    /**
     * Writes a summary and then each row, for people to read. A line break follows each, and nothing is escaped.
     *
     * @throws UncheckedIOException if {@code out} fails
     */
    void print(Appendable out);

    /** Returns whether a row equals a text. */
    boolean equalsAt(long index, String text);

    /** Returns whether a row equals a text once both have lost the given blanks. */
    boolean equalsAt(long index, String text, Blanks blanks);

    /** Returns whether a row starts with a text. */
    boolean startsWith(long index, String prefix);

    /** Returns whether a row ends with a text. */
    boolean endsWith(long index, String suffix);

    /** Returns whether a row contains a text. */
    boolean contains(long index, String part);

    /** Orders two rows by their unsigned UTF-8 bytes, nulls first, and returns -1, 0 or 1. */
    int compare(long first, long second);

    /** Returns the first row that equals a text, or -1. */
    long indexOf(String text);

    /** Returns the first row that equals a text once both have lost the given blanks, or -1. */
    long indexOf(String text, Blanks blanks);

    /** Returns the last row that equals a text, or -1. */
    long lastIndexOf(String text);

    /** Returns the last row that equals a text once both have lost the given blanks, or -1. */
    long lastIndexOf(String text, Blanks blanks);
}

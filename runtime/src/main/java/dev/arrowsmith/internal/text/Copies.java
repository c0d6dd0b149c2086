package dev.arrowsmith.internal.text;

import dev.arrowsmith.internal.convert.Expansion;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.convert.Texts;
import dev.arrowsmith.internal.convert.ValueRule;
import dev.arrowsmith.internal.memory.Bits;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Appends rows that are already UTF-8: another column's, or a producer's, which are checked. */
final class Copies {
    private Copies() {}

    static void rows(Edit edit, Strings source, long from, long to) {
        if (from == to) {
            return;
        }
        if (!source.isForeign()) {
            range(edit, source, from, to);
            return;
        }
        long first = edit.strings().size;
        boolean nullsSpanBytes = false;
        for (long row = from; row < to; row++) {
            nullsSpanBytes |= source.length(row) > 0 && source.isNull(row);
        }
        if (nullsSpanBytes) {
            aroundNulls(edit, source, from, to);
        } else {
            range(edit, source, from, to);
        }
        edit.strings().requireText(first, (code, row, problem) -> source.error(code, from + row - first, problem));
    }

    private static void aroundNulls(Edit edit, Strings source, long from, long to) {
        long run = from;
        for (long row = from; row < to; row++) {
            if (source.isNull(row)) {
                range(edit, source, run, row);
                Appends.nulls(edit, 1);
                run = row + 1;
            }
        }
        range(edit, source, run, to);
    }

    /** Copies the bytes in one piece, and rebases the offsets and the bitmap. */
    private static void range(Edit edit, Strings source, long from, long to) {
        long count = to - from;
        long start = source.start(from);
        long bytes = source.start(to) - start;
        long nulls = source.countNulls(from, to);
        Store store = edit.room(count, bytes, nulls > 0);
        Strings target = store.strings;
        long first = target.size;
        long shift = store.byteSize() - start;
        MemorySegment.copy(source.data, bytes == 0 ? 0 : start, target.data, start + shift, bytes);
        for (long i = 1; i <= count; i++) {
            store.setStart(first + i, source.start(from + i) + shift);
        }
        if (source.validity != null && target.validity != null) {
            Bits.copy(source.validity, source.firstBit + from, target.validity, first, count);
        } else {
            store.setValid(first, count, true);
        }
        target.nullCount += nulls;
        target.size += count;
    }

    /** Appends text in any Arrow form. */
    static void array(Edit edit, Match match, ArrayNode node) {
        if (Strings.isPlain(node)) {
            rows(edit, Strings.of(node), 0, node.length());
            return;
        }
        String expected = match.family() == Family.STRUCT ? "text. Pick a batch's column with child(name)" : "text";
        ValueRule<String> spelling =
                match.family() == Family.TEXT ? null : Texts.spelled(match, "a string column", expected);
        long first = edit.strings().size;
        Expansion.requireConvertible(node, node.length());
        // In one step, so that text that repeats beyond the machine's memory is refused before any is copied.
        edit.room(node.length(), spelling == null ? Expansion.textBytes(node) : 0, false);
        Selection rows = new Selection();
        for (long row = 0; row < node.length(); row += Selection.BLOCK) {
            rows.range(node, row, (int) Math.min(Selection.BLOCK, node.length() - row));
            rows.resolve(/* intoUnions= */ true);
            block(edit, rows, spelling);
        }
        edit.strings().requireText(first, (code, row, problem) -> node.error(code, row - first, problem));
    }

    /** Appends the values as they are stored, or else in their {@code spelling}. */
    private static void block(Edit edit, Selection rows, @Nullable ValueRule<String> spelling) {
        int next = 0;
        for (int i = 0; i < rows.count(); i++) {
            if (!rows.isNull(i)) {
                Appends.nulls(edit, i - next);
                if (spelling == null) {
                    row(edit, rows.node().bytes(rows.row(i)));
                } else {
                    Appends.value(edit, spelling.read(rows.node(), rows.row(i)));
                }
                next = i + 1;
            }
        }
        Appends.nulls(edit, rows.count() - next);
    }

    private static void row(Edit edit, MemorySegment bytes) {
        Store store = edit.room(1, bytes.byteSize(), false);
        long start = store.byteSize();
        MemorySegment.copy(bytes, 0, store.strings.data, start, bytes.byteSize());
        Appends.endRow(store, start + bytes.byteSize());
    }
}

package dev.arrowsmith.column;

import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.spi.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds values that are worked out as 64-bit words: one that is cut to the width, or several. */
abstract class WordBuilder extends FixedWidthBuilder {
    final int wordsPerRow;
    long[] words = {};

    WordBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        this.wordsPerRow = Math.max(1, width / Long.BYTES);
    }

    /** Completes an open row of one word. */
    final void put(int i, long word) {
        words[i] = word;
        size = i + 1;
    }

    @Override
    final void resize(int capacity) {
        super.resize(capacity);
        words = Arrays.copyOf(words, capacity * wordsPerRow);
    }

    @Override
    final void zeroFrom(int i) {
        Arrays.fill(words, i * wordsPerRow, words.length, 0);
    }

    @Override
    final void copyBlock(Buffer buffer, long row) {
        IntegerBlock.copy(words, size * wordsPerRow, buffer, row * wordsPerRow, Math.min(width, Long.BYTES));
    }
}

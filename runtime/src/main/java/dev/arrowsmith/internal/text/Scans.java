package dev.arrowsmith.internal.text;

import dev.arrowsmith.StringColumn.Statistics;
import dev.arrowsmith.internal.error.Limits;
import org.jspecify.annotations.Nullable;

/** Reads that take in more than one row. */
final class Scans {
    private Scans() {}

    static int compare(Strings strings, long first, long second) {
        if (strings.isNull(first) || strings.isNull(second)) {
            return Boolean.compare(strings.isNull(second), strings.isNull(first));
        }
        long left = strings.start(first);
        long right = strings.start(second);
        long leftLength = strings.end(first, left) - left;
        long rightLength = strings.end(second, right) - right;
        long common = Math.min(leftLength, rightLength);
        for (long at = 0; at < common; at += Long.BYTES) {
            long leftWord = strings.word(left + at);
            long rightWord = strings.word(right + at);
            int equalBytes = Long.numberOfTrailingZeros(leftWord ^ rightWord) / Byte.SIZE;
            if (equalBytes < Math.min(Long.BYTES, common - at)) {
                return Long.compareUnsigned(Long.reverseBytes(leftWord), Long.reverseBytes(rightWord)) < 0 ? -1 : 1;
            }
        }
        return Long.signum(leftLength - rightLength);
    }

    static @Nullable String[] toArray(Strings strings, @Nullable String ifNull) {
        int size = Limits.requireFits(strings, strings.size, Integer.BYTES);
        // A character takes at least half as many bytes in a String as in UTF-8.
        Limits.requireHeap(strings, (double) size * Integer.BYTES + strings.byteSize() / 2.0);
        @Nullable String[] values = new String[size];
        // A view may belong to this thread.
        Threads.split(size, strings.isForeign() ? 1 : Threads.worth(size), (part, from, to) -> {
            for (int row = (int) from; row < to; row++) {
                values[row] = strings.isNull(row) ? ifNull : strings.text(row);
            }
        });
        return values;
    }

    static Statistics statistics(Strings strings) {
        Statistics[] parts = new Statistics[Threads.worth(strings.size / 4)];
        Threads.split(strings.size, parts.length, (part, from, to) -> parts[part] = measure(strings, from, to));
        long empty = 0;
        long min = Long.MAX_VALUE;
        long max = 0;
        for (Statistics part : parts) {
            empty += part.emptyCount();
            min = Math.min(min, part.minByteLength());
            max = Math.max(max, part.maxByteLength());
        }
        return new Statistics(strings.size, strings.nullCount, empty, strings.byteSize(), Math.min(min, max), max);
    }

    private static Statistics measure(Strings strings, long from, long to) {
        long empty = 0;
        long min = Long.MAX_VALUE;
        long max = 0;
        for (long row = from; row < to; row++) {
            long length = strings.length(row);
            if (length > 0 || !strings.isNull(row)) {
                empty += length == 0 ? 1 : 0;
                min = Math.min(min, length);
                max = Math.max(max, length);
            }
        }
        return new Statistics(0, 0, empty, 0, min, max);
    }
}

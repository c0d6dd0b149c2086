package dev.arrowsmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.StringColumn;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.ArrowBufPointer;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.util.ReusableByteArray;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Looks for the last of a million short strings, and counts those that contain three letters. No side allocates. */
public class StringSearch extends Measured {
    private static final String[] WORDS = Words.random(1_000_000);
    private static final String WANTED = "thelastword";
    private static final String PART = "ing";
    private static final String[] PARTS = {PART, "ion", "ent", "ers"};

    static {
        WORDS[WORDS.length - 1] = WANTED;
    }

    /** This library's side. */
    @State(Scope.Thread)
    public static class Ours {
        final StringColumn column = StringColumn.of(WORDS);
        int scans;
    }

    /** Arrow Java's side. */
    @State(Scope.Thread)
    public static class Theirs {
        final LargeVarCharVector vector = Words.vector(WORDS, Words.bytes(WORDS));
        final LargeVarCharVector wanted = Words.vector(new String[] {WANTED}, WANTED.length());
        final byte[] part = PART.getBytes(UTF_8);
    }

    @Benchmark
    public long indexOf(Ours ours) {
        return ours.column.indexOf(WANTED);
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public long indexOfTuned(Theirs theirs) {
        ArrowBufPointer wanted = theirs.wanted.getDataPointer(0);
        ArrowBufPointer row = new ArrowBufPointer();
        for (int i = 0; i < theirs.vector.getValueCount(); i++) {
            if (theirs.vector.getDataPointer(i, row).equals(wanted)) {
                return i;
            }
        }
        return -1;
    }

    @Benchmark
    public long contains(Ours ours) {
        StringColumn column = ours.column;
        long count = 0;
        for (long i = 0; i < column.size(); i++) {
            count += column.contains(i, PART) ? 1 : 0;
        }
        return count;
    }

    /** A loop that has seen several texts keeps the call that looks them up. To Arrow Java, all cost the same. */
    @Benchmark
    public long containsInTurn(Ours ours) {
        StringColumn column = ours.column;
        String part = PARTS[ours.scans++ % PARTS.length];
        long count = 0;
        for (long i = 0; i < column.size(); i++) {
            count += column.contains(i, part) ? 1 : 0;
        }
        return count;
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public long containsTuned(Theirs theirs) {
        ReusableByteArray row = new ReusableByteArray();
        long count = 0;
        for (int i = 0; i < theirs.vector.getValueCount(); i++) {
            theirs.vector.read(i, row);
            count += holds(row.getBuffer(), (int) row.getLength(), theirs.part) ? 1 : 0;
        }
        return count;
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public long containsInPlace(Theirs theirs) {
        ArrowBufPointer row = new ArrowBufPointer();
        long count = 0;
        for (int i = 0; i < theirs.vector.getValueCount(); i++) {
            count += holds(theirs.vector.getDataPointer(i, row), theirs.part) ? 1 : 0;
        }
        return count;
    }

    private static boolean holds(byte[] row, int length, byte[] part) {
        for (int at = 0; at <= length - part.length; at++) {
            int same = 0;
            while (same < part.length && row[at + same] == part[same]) {
                same++;
            }
            if (same == part.length) {
                return true;
            }
        }
        return false;
    }

    private static boolean holds(ArrowBufPointer row, byte[] part) {
        ArrowBuf data = requireNonNull(row.getBuf());
        for (long at = row.getOffset(), last = at + row.getLength() - part.length; at <= last; at++) {
            int same = 0;
            while (same < part.length && data.getByte(at + same) == part[same]) {
                same++;
            }
            if (same == part.length) {
                return true;
            }
        }
        return false;
    }
}

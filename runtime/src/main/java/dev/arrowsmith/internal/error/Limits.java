package dev.arrowsmith.internal.error;

import dev.arrowsmith.ArrowException.Code;
import java.util.Locale;

/** The sizes past which input is refused. */
public final class Limits {
    /** Levels of nesting below the root of a schema. */
    public static final int DEPTH = 64;

    /** Fields in one schema, at all levels together. */
    public static final int FIELDS = 1_000_000;

    /** Bytes of names, formats and metadata in one schema. */
    public static final int SCHEMA_BYTES = 64 << 20;

    /** Data buffers of one view column. */
    public static final int VIEW_BUFFERS = 1_000_000;

    /** The magnitude of a decimal's scale, which bounds the cost of rescaling. */
    public static final int DECIMAL_SCALE = 1000;

    /** Elements of one Java array, list or string. */
    public static final int JAVA_LENGTH = Integer.MAX_VALUE - 8;

    private static final String ADVICE = ". Read it in slices or through a view";
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    private Limits() {}

    /** Returns whether the heap could hold this many bytes if it held nothing else. */
    public static boolean fitsHeap(double bytes) {
        return bytes <= HEAP;
    }

    /** Refuses values that the heap could never hold. */
    public static void requireHeap(FaultLocator blame, double bytes) {
        if (!fitsHeap(bytes)) {
            String need = String.format(Locale.ROOT, "its values need at least %.0f bytes", bytes);
            throw blame.error(Code.ALLOC, need + ", but the heap holds " + HEAP + ADVICE);
        }
    }

    /** Refuses more values than one Java array, or the heap, holds. Returns their count. */
    public static int requireFits(FaultLocator blame, long count, double bytesPerValue) {
        if (count > JAVA_LENGTH) {
            throw blame.error(Code.ALLOC, beyondJavaLength(count) + ADVICE);
        }
        requireHeap(blame, count * bytesPerValue);
        return (int) count;
    }

    /** Refuses a row with more bytes or elements than a Java array holds. Returns their count. */
    public static int requireLength(FaultLocator blame, long row, long count) {
        if (count > JAVA_LENGTH) {
            throw blame.error(Code.ALLOC, row, beyondJavaLength(count));
        }
        return (int) count;
    }

    /** Explains why a count does not fit {@link #JAVA_LENGTH}. */
    public static String beyondJavaLength(long count) {
        return "found " + count + " values, but a Java array, list or string holds at most " + JAVA_LENGTH;
    }
}

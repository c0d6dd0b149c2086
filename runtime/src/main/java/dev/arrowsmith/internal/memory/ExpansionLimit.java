package dev.arrowsmith.internal.memory;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import java.util.Locale;

/**
 * Bounds the native memory that a few bytes may turn into: by decompression, or by writing out nulls, runs or repeated
 * values. Like the JDK's limit on direct buffers, it is the maximum heap unless a property says otherwise.
 */
public final class ExpansionLimit {
    private static final String PROPERTY = "arrowsmith.memory.expansion";

    /** Read at first use, and not in a static initializer, whose failure would hide the message. */
    private static volatile long limit = -1;

    private ExpansionLimit() {}

    public static boolean allows(double bytes) {
        return bytes <= limit();
    }

    public static void require(FaultLocator blame, double bytes) {
        if (!allows(bytes)) {
            String need = String.format(Locale.ROOT, "it expands to at least %.0f bytes", bytes);
            throw blame.error(
                    Code.ALLOC,
                    need + ", but " + PROPERTY + " is " + limit() + ". Raise that property, or read less at once");
        }
    }

    private static long limit() {
        long known = limit;
        if (known < 0) {
            known = Settings.bytes(PROPERTY, Runtime.getRuntime().maxMemory());
            limit = known;
        }
        return known;
    }
}

package dev.arrowsmith.internal.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.internal.error.Failures;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** The C library's allocator. Pointers are passed as {@code long}, which spares a segment for each call. */
final class Libc {
    private static final int MADV_HUGEPAGE = 14;
    private static final long HUGE_PAGE = 2 << 20;

    private static final MethodHandle MALLOC = function("malloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG));
    private static final MethodHandle FREE = function("free", FunctionDescriptor.ofVoid(JAVA_LONG));

    static {
        for (int i = 0; i < Memory.CALLS_TO_LINK; i++) {
            free(0);
        }
        // Loading a class needs the heap too, and cleanup meets this one first after a failure.
        Failures.closeAfter(new LinkageError(), null);
    }

    private Libc() {}

    static long malloc(long bytes) {
        try {
            return (long) MALLOC.invokeExact(bytes);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    static void free(long address) {
        try {
            FREE.invokeExact(address);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Asks Linux for huge pages, which make the first touch of a large block several times cheaper. */
    static void adviseHugePages(long address, long bytes) {
        if (!"Linux".equals(System.getProperty("os.name"))) {
            return;
        }
        long start = (address + HUGE_PAGE - 1) & -HUGE_PAGE;
        try {
            int _ = (int) Linux.MADVISE.invokeExact(start, (address + bytes - start) & -HUGE_PAGE, MADV_HUGEPAGE);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    private static MethodHandle function(String name, FunctionDescriptor descriptor) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().find(name).orElseThrow(), descriptor);
    }

    /** Linked at first use, to keep it out of start-up. */
    private static final class Linux {
        static final MethodHandle MADVISE =
                function("madvise", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT));
    }
}

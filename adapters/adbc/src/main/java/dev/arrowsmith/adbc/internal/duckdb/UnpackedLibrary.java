package dev.arrowsmith.adbc.internal.duckdb;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.arrowsmith.internal.error.Failures;
import java.io.File;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** The copy of its library that DuckDB's jar unpacks for each JVM, and deletes only if that exits in good order. */
final class UnpackedLibrary {
    private static final Pattern NAME = Pattern.compile("libduckdb_java\\d++\\.so");
    private static final int POINTERS_IN_DL_INFO = 4;
    private static final AtomicBoolean TRIED = new AtomicBoolean();

    private UnpackedLibrary() {}

    /** Deletes the file that holds a symbol. A loaded library needs none, on the systems that have {@code dladdr}. */
    static void delete(MemorySegment symbol) {
        Linker linker = Linker.nativeLinker();
        MemorySegment dladdr = TRIED.getAndSet(true)
                ? null
                : linker.defaultLookup().find("dladdr").orElse(null);
        if (dladdr == null) {
            return;
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment info = arena.allocate(ADDRESS, POINTERS_IN_DL_INFO);
            MethodHandle locate = linker.downcallHandle(dladdr, FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS));
            if ((int) locate.invokeExact(symbol, info) != 0) {
                File file = new File(
                        info.get(ADDRESS, 0).reinterpret(Long.MAX_VALUE).getString(0));
                if (NAME.matcher(file.getName()).matches()) {
                    // If this fails, the jar's own deletion remains.
                    file.delete();
                }
            }
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }
}

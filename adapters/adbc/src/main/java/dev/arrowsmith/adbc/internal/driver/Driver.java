package dev.arrowsmith.adbc.internal.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.internal.error.Failures;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loaded driver's table of functions. Nothing is ever unloaded, since batches may outlive their database. */
public final class Driver {
    public static final String DUCKDB_ENTRY_POINT = "duckdb_adbc_init";

    private static final int VERSION_1_0 = 1_000_000;
    private static final int VERSION_1_1 = 1_001_000;
    private static final byte NOT_IMPLEMENTED = 2;
    private static final String USUAL_ENTRY_POINT = "AdbcDriverInit";

    private static final MethodHandle INIT = downcall(JAVA_BYTE, JAVA_INT, ADDRESS, ADDRESS);
    private static final MethodHandle STREAM_ERROR = downcall(ADDRESS, ADDRESS, ADDRESS);

    // Every other function takes one to three pointers and then the error, and returns a status.
    private static final MethodHandle UNARY = downcall(JAVA_BYTE, ADDRESS, ADDRESS);
    private static final MethodHandle BINARY = downcall(JAVA_BYTE, ADDRESS, ADDRESS, ADDRESS);
    private static final MethodHandle TERNARY = downcall(JAVA_BYTE, ADDRESS, ADDRESS, ADDRESS, ADDRESS);

    private static final Map<Long, Driver> BY_ENTRY_POINT = new ConcurrentHashMap<>();

    private final Map<Call, MemorySegment> functions = new EnumMap<>(Call.class);
    private final SymbolLookup library;
    private final String libraryName;
    private final String entryPoint;

    private Driver(MemorySegment init, SymbolLookup library, String libraryName, String entryPoint) {
        this.library = library;
        this.libraryName = libraryName;
        this.entryPoint = entryPoint;
        MemorySegment table = Arena.global().allocate(ADDRESS, Call.SLOTS);
        if (initialize(init, VERSION_1_1, table) != null) {
            table.fill((byte) 0);
            DriverError.throwIfPresent(initialize(init, VERSION_1_0, table));
        }
        for (Call call : Call.values()) {
            if (call.in(table).address() != 0) {
                functions.put(call, call.in(table));
            }
        }
    }

    public static Driver load(Path library, String entryPoint) {
        return of(lookUp(library), library.toString(), entryPoint);
    }

    public static Driver load(Path library) {
        SymbolLookup symbols = lookUp(library);
        List<String> names =
                List.of(entryPointOf(library.getFileName().toString()), USUAL_ENTRY_POINT, DUCKDB_ENTRY_POINT);
        String entryPoint = names.stream()
                .filter(name -> symbols.find(name).isPresent())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        library + " has none of the functions " + names + "; pass its entry point to Adbc.open"));
        return of(symbols, library.toString(), entryPoint);
    }

    public static Driver of(SymbolLookup library, String libraryName, String entryPoint) {
        MemorySegment init = library.find(entryPoint)
                .orElseThrow(() -> new IllegalArgumentException(libraryName + " has no function " + entryPoint
                        + "; most drivers call theirs " + USUAL_ENTRY_POINT));
        return BY_ENTRY_POINT.computeIfAbsent(
                init.address(), address -> new Driver(init, library, libraryName, entryPoint));
    }

    /** Returns {@code AdbcDriverSqliteInit} for {@code libadbc_driver_sqlite.so.1}. */
    public static String entryPointOf(String fileName) {
        String name = Arrays.stream(fileName.replaceAll("^lib|\\..*", "").split("[-_]"))
                .filter(word -> !word.isEmpty())
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining());
        return (name.startsWith("Adbc") ? "" : "Adbc") + name + "Init";
    }

    /** Refuses text that would not be the same as a C string. */
    public static String checkText(String text, String subject) {
        requireNonNull(text, () -> subject + " is null");
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException(subject + " has a NUL character at index " + text.indexOf('\0'));
        }
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException(subject + " has a lone surrogate");
        }
        return text;
    }

    public String libraryName() {
        return libraryName;
    }

    public boolean isDuckDb() {
        return entryPoint.equals(DUCKDB_ENTRY_POINT);
    }

    /** Returns whether this is the ADBC project's driver for a product, by the init functions that it exports. */
    public boolean isOf(String product) {
        return Stream.of("AdbcDriver" + product + "Init", product + "DriverInit")
                .anyMatch(name -> library.find(name).isPresent());
    }

    /** Calls a function, with the arguments that are not null, and returns its status. It needs no heap. */
    public byte invoke(
            Call call,
            MemorySegment self,
            @Nullable MemorySegment first,
            @Nullable MemorySegment second,
            MemorySegment error) {
        MemorySegment function = functions.get(call);
        try {
            if (function == null) {
                return NOT_IMPLEMENTED;
            }
            if (first == null) {
                return (byte) UNARY.invokeExact(function, self, error);
            }
            return second == null
                    ? (byte) BINARY.invokeExact(function, self, first, error)
                    : (byte) TERNARY.invokeExact(function, self, first, second, error);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Returns the failure of one of this driver's streams, with as much detail as the driver has. */
    public ArrowException explain(ArrowException failure, MemorySegment stream) {
        MemorySegment function = functions.get(Call.ERROR_FROM_ARRAY_STREAM);
        try {
            MemorySegment error = function == null
                    ? MemorySegment.NULL
                    : (MemorySegment) STREAM_ERROR.invokeExact(function, stream, MemorySegment.NULL);
            return DriverError.borrow(error, String.valueOf(failure.getMessage()))
                    .toException();
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    private static SymbolLookup lookUp(Path library) {
        if (!Files.isRegularFile(library)) {
            throw new IllegalArgumentException("There is no driver library at " + library.toAbsolutePath());
        }
        return SymbolLookup.libraryLookup(library, Arena.global());
    }

    private static @Nullable DriverError initialize(MemorySegment init, int version, MemorySegment table) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment error = arena.allocate(DriverError.LAYOUT);
            return DriverError.take((byte) INIT.invokeExact(init, version, table, error), error);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    private static MethodHandle downcall(MemoryLayout result, MemoryLayout... parameters) {
        return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(result, parameters));
    }
}

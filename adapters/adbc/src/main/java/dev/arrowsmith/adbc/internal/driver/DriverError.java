package dev.arrowsmith.adbc.internal.driver;

import static java.lang.foreign.MemoryLayout.PathElement.groupElement;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.invoke.MethodHandle;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What a driver wrote into an {@code AdbcError}. */
public record DriverError(String message, @Nullable String sqlState, int vendorCode) {
    private static final int SQL_STATE_LENGTH = 5;

    static final StructLayout LAYOUT = MemoryLayout.structLayout(
            ADDRESS.withName("message"),
            JAVA_INT.withName("vendor_code"),
            MemoryLayout.sequenceLayout(SQL_STATE_LENGTH, JAVA_BYTE).withName("sqlstate"),
            MemoryLayout.paddingLayout(7),
            ADDRESS.withName("release"),
            ADDRESS.withName("private_data"),
            ADDRESS.withName("private_driver"));

    private static final long RELEASE_OFFSET = offset("release");

    /** The vendor code that only says that the struct has the fields of ADBC 1.1. */
    private static final int NO_VENDOR_CODE = Integer.MIN_VALUE;

    private static final MethodHandle RELEASE =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(ADDRESS));

    /** Returns what a call left in its error, or null if its status is success, and empties the error. */
    static @Nullable DriverError take(byte status, MemorySegment error) {
        try {
            return status == 0 ? null : borrow(error, "The driver failed with ADBC status " + status);
        } finally {
            clear(error);
        }
    }

    /** Empties an error, which a driver may fill on success too. */
    public static void clear(MemorySegment error) {
        try {
            if (error.get(JAVA_LONG, RELEASE_OFFSET) != 0) {
                RELEASE.invokeExact(error.get(ADDRESS, RELEASE_OFFSET), error);
            }
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        } finally {
            error.fill((byte) 0);
        }
    }

    /** Reads an error, which may be NULL, and leaves it as it is. */
    public static DriverError borrow(MemorySegment pointer, String defaultMessage) {
        if (pointer.address() == 0) {
            return new DriverError(defaultMessage, null, 0);
        }
        MemorySegment error = pointer.reinterpret(LAYOUT.byteSize());
        MemorySegment message = error.get(ADDRESS, offset("message"));
        byte[] sqlState = error.asSlice(offset("sqlstate"), SQL_STATE_LENGTH).toArray(JAVA_BYTE);
        int vendorCode = error.get(JAVA_INT, offset("vendor_code"));
        return new DriverError(
                message.address() == 0
                        ? defaultMessage
                        : message.reinterpret(Long.MAX_VALUE).getString(0).strip(),
                sqlState[0] == 0 ? null : new String(sqlState, ISO_8859_1),
                vendorCode == NO_VENDOR_CODE ? 0 : vendorCode);
    }

    static void throwIfPresent(@Nullable DriverError error) {
        if (error != null) {
            throw error.toException();
        }
    }

    public ArrowException toException() {
        return new ArrowException(Code.STREAM, message, new SQLException(message, sqlState, vendorCode));
    }

    /** Returns the SQL state of a driver's failure, or the empty string. */
    public static String sqlStateOf(ArrowException failure) {
        return failure.getCause() instanceof SQLException cause && cause.getSQLState() != null
                ? cause.getSQLState()
                : "";
    }

    /** Returns whether a failure's message has these words. */
    public static boolean says(ArrowException failure, String words) {
        return String.valueOf(failure.getMessage()).contains(words);
    }

    /** Returns a driver's failure with another message. Its cause stays the {@code SQLException}. */
    public static ArrowException reworded(ArrowException failure, String message) {
        return new ArrowException(failure.code(), message, requireNonNullElse(failure.getCause(), failure));
    }

    /** Returns a failure with the place in the user's data that led to it. */
    public static ArrowException placed(ArrowException failure, Code code, String column, long row) {
        ArrowException placed = new ArrowException(code, column, row, String.valueOf(failure.getMessage()));
        placed.initCause(requireNonNullElse(failure.getCause(), failure));
        return placed;
    }

    private static long offset(String field) {
        return LAYOUT.byteOffset(groupElement(field));
    }
}

package dev.arrowsmith.adbc.internal.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An {@code AdbcDatabase}, {@code AdbcConnection} or {@code AdbcStatement}, for one thread at a time. It has an
 * {@code AdbcError} of its own, so that a rollback or a release works while the heap is full.
 */
public final class Handle {
    private final Driver driver;
    private final MemorySegment struct;
    private final MemorySegment error;
    private final MemorySegment rowCount;

    public Handle(Driver driver) {
        Arena arena = Arena.ofAuto();
        this.driver = driver;
        this.struct = arena.allocate(ADDRESS, 2);
        this.error = arena.allocate(DriverError.LAYOUT);
        this.rowCount = arena.allocate(JAVA_LONG);
    }

    public MemorySegment struct() {
        return struct;
    }

    /** Returns a place for the count of a call, which says that there is none. */
    MemorySegment rowCount() {
        rowCount.set(JAVA_LONG, 0, -1);
        return rowCount;
    }

    boolean isReleased() {
        return struct.get(JAVA_LONG, 0) == 0;
    }

    public void call(Call call) {
        call(call, null, null);
    }

    public void call(Call call, MemorySegment argument) {
        call(call, argument, null);
    }

    public void call(Call call, @Nullable MemorySegment first, @Nullable MemorySegment second) {
        DriverError.throwIfPresent(DriverError.take(driver.invoke(call, struct, first, second, error), error));
    }

    /** Returns whether the call succeeded. */
    public boolean attempt(Call call) {
        byte status = driver.invoke(call, struct, null, null, error);
        DriverError.clear(error);
        return status == 0;
    }

    /** Makes a call while another thread may be in one. */
    void attemptConcurrently(Call call) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ownError = arena.allocate(DriverError.LAYOUT);
            driver.invoke(call, struct, null, null, ownError);
            DriverError.clear(ownError);
        }
    }

    public void setOption(Call call, String key, String value) {
        try (Arena arena = Arena.ofConfined()) {
            call(
                    call,
                    arena.allocateFrom(Driver.checkText(key, "An option's name")),
                    arena.allocateFrom(Driver.checkText(value, "Option " + key)));
        }
    }
}

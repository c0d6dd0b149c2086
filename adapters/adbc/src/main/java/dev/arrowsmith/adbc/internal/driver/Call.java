package dev.arrowsmith.adbc.internal.driver;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.MemorySegment;

/** The functions of {@code struct AdbcDriver} that this client calls, with their places among its pointers. */
public enum Call {
    DATABASE_INIT(3),
    DATABASE_NEW(4),
    DATABASE_SET_OPTION(5),
    DATABASE_RELEASE(6),
    CONNECTION_COMMIT(7),
    CONNECTION_INIT(12),
    CONNECTION_NEW(13),
    CONNECTION_SET_OPTION(14),
    CONNECTION_RELEASE(16),
    CONNECTION_ROLLBACK(17),
    STATEMENT_BIND(18),
    STATEMENT_BIND_STREAM(19),
    STATEMENT_EXECUTE_QUERY(20),

    STATEMENT_NEW(23),
    STATEMENT_PREPARE(24),
    STATEMENT_RELEASE(25),
    STATEMENT_SET_OPTION(26),
    STATEMENT_SET_SQL_QUERY(27),
    ERROR_FROM_ARRAY_STREAM(31),
    STATEMENT_CANCEL(49),
    STATEMENT_EXECUTE_SCHEMA(50);

    /** The pointers in the struct of ADBC 1.1. */
    static final int SLOTS = 58;

    private final int slot;

    Call(int slot) {
        this.slot = slot;
    }

    /** Returns the function's address, which is NULL if the driver lacks it. */
    MemorySegment in(MemorySegment driver) {
        return driver.getAtIndex(ADDRESS, slot);
    }
}

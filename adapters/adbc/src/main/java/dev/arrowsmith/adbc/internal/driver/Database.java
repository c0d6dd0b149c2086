package dev.arrowsmith.adbc.internal.driver;

import java.lang.foreign.MemorySegment;
import java.util.Map;

/** An {@code AdbcDatabase}, which lives until its opener and all its connections have closed it. */
public final class Database implements AutoCloseable {
    private final Driver driver;
    private final Handle handle;
    private int users = 1;

    private Database(Driver driver) {
        this.driver = driver;
        this.handle = new Handle(driver);
    }

    public static Database open(Driver driver, Map<String, String> options) {
        Database database = new Database(driver);
        database.handle.call(Call.DATABASE_NEW);
        try {
            options.forEach((key, value) -> database.handle.setOption(Call.DATABASE_SET_OPTION, key, value));
            database.handle.call(Call.DATABASE_INIT);
            return database;
        } catch (RuntimeException | Error e) {
            database.close();
            throw e;
        }
    }

    public Driver driver() {
        return driver;
    }

    public MemorySegment struct() {
        return handle.struct();
    }

    /** Adds a user, unless the last one has left. */
    public synchronized boolean retain() {
        if (users > 0) {
            users++;
        }
        return users > 0;
    }

    synchronized boolean isReleased() {
        return users == 0;
    }

    @Override
    public synchronized void close() {
        users--;
        if (users == 0) {
            handle.attempt(Call.DATABASE_RELEASE);
        }
    }
}

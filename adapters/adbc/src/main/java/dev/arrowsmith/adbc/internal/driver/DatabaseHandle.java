package dev.arrowsmith.adbc.internal.driver;

import java.lang.foreign.MemorySegment;
import java.util.Map;

/** An {@code AdbcDatabase}, which lives until its opener and all its connections have closed it. */
public final class DatabaseHandle implements AutoCloseable {
    private final Driver driver;
    private final Handle handle;
    private int users = 1;
    private Runnable afterRelease = () -> {};

    private DatabaseHandle(Driver driver) {
        this.driver = driver;
        this.handle = new Handle(driver);
    }

    public static DatabaseHandle open(Driver driver, Map<String, String> options) {
        DatabaseHandle database = new DatabaseHandle(driver);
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

    public synchronized void afterRelease(Runnable action) {
        afterRelease = action;
    }

    /** Adds a user, unless the last one has left. */
    public synchronized boolean retain() {
        if (users > 0) {
            users++;
        }
        return users > 0;
    }

    public synchronized boolean isReleased() {
        return users == 0;
    }

    @Override
    public synchronized void close() {
        users--;
        if (users == 0) {
            handle.attempt(Call.DATABASE_RELEASE);
            afterRelease.run();
        }
    }
}

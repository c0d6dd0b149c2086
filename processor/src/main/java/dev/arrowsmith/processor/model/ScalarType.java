package dev.arrowsmith.processor.model;

/** The types that the runtime builds and reads by itself. */
public enum ScalarType {
    BOOLEAN,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    DICTIONARY_STRING,
    STRING_COLUMN,
    BINARY,
    UUID,
    BIG_DECIMAL,
    BIG_INTEGER,
    DATE,
    TIME,
    DURATION,
    INSTANT,
    LOCAL_DATE_TIME,
    /** An {@code OffsetDateTime} or {@code ZonedDateTime} that is converted to a declared zone. */
    TIME_IN_ZONE,
    /** An {@code OffsetDateTime} that keeps its offset. Its format is that of its instant. */
    TIME_WITH_OFFSET,
    /** A {@code ZonedDateTime} that keeps its zone. Its format is that of its instant. */
    TIME_WITH_ZONE,
    PERIOD,
    INTERVAL,
    VOID
}

package dev.arrowsmith.internal.mapping;

/** The types in the table of {@link ScalarConversion}. */
public enum ScalarType {
    STRING,
    BINARY,
    UUID,
    BIG_DECIMAL,
    BIG_INTEGER,
    DATE,
    TIME,
    DURATION,
    INSTANT,
    LOCAL_DATE_TIME,
    OFFSET_DATE_TIME,
    ZONED_DATE_TIME,
    INTERVAL,
    VOID
}

package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Identifiers;
import java.util.Locale;
import java.util.stream.Stream;

/** The attributes of the annotations. */
enum Attribute {
    NAME("any column"),
    ALIASES("a single column"),
    METADATA("a single column"),
    OPTIONAL("a single column"),
    IF_MISSING("a row's column of a primitive, a box, String or an enum"),
    FLATTEN("a record or class in a row"),
    NAMING("a record"),
    ADAPTERS("a record or package"),
    TYPES("a package"),
    IGNORE_SUBCLASS_FIELDS("a class"),
    EXPORT_ONLY("a row"),
    VALUE("a type with subtypes"),

    // Those that describe a value
    KIND("a type with several Arrow forms"),
    ADAPTER("the values in a column"),
    UNIT("LocalTime, Duration and timestamps"),
    TIMEZONE("Instant, OffsetDateTime and ZonedDateTime"),
    PRECISION("BigDecimal and BigInteger"),
    SCALE("BigDecimal"),
    ROUNDING("BigDecimal and float"),
    SHAPE("arrays, lists and sets"),
    DICTIONARY("String and enums"),
    IF_UNKNOWN("enums");

    private final String purpose;

    Attribute(String purpose) {
        this.purpose = purpose;
    }

    /** Returns what it applies to. */
    String purpose() {
        return purpose;
    }

    /** Returns whether it says how a value is stored, and not what its column is called or where it stands. */
    boolean describesValue() {
        return compareTo(KIND) >= 0;
    }

    String identifier() {
        return Stream.of(name().toLowerCase(Locale.ROOT).split("_"))
                .reduce((start, word) -> start + Identifiers.capitalize(word))
                .orElseThrow();
    }
}

package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.Mapping.Scalar;
import dev.arrowsmith.processor.model.ScalarType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The mapping table's types that have no parts. */
final class ScalarParser {
    private static final Map<String, String> TEXT_FORMATS = Map.of("UTF8", "u", "LARGE_UTF8", "U", "UTF8_VIEW", "vu");

    private ScalarParser() {}

    /** Returns nothing for any other type. */
    static Optional<Mapping> parse(TypeUse type, TypePosition site) {
        return Optional.ofNullable(
                switch (type.className()) {
                    case "boolean", "java.lang.Boolean" -> NumberParser.fixed(ScalarType.BOOLEAN, "BOOL", type, site);
                    case "byte", "java.lang.Byte" -> NumberParser.integer(ScalarType.BYTE, "INT8", type, site);
                    case "short", "java.lang.Short" -> NumberParser.integer(ScalarType.SHORT, "INT16", type, site);
                    case "char", "java.lang.Character" -> NumberParser.integer(ScalarType.CHAR, "UINT16", type, site);
                    case "int", "java.lang.Integer" -> NumberParser.integer(ScalarType.INT, "INT32", type, site);
                    case "long", "java.lang.Long" -> NumberParser.integer(ScalarType.LONG, "INT64", type, site);
                    case "float", "java.lang.Float" -> NumberParser.floats(type, site);
                    case "double", "java.lang.Double" -> NumberParser.fixed(ScalarType.DOUBLE, "FLOAT64", type, site);
                    case "java.math.BigDecimal" -> NumberParser.bigDecimal(type, site);
                    case "java.math.BigInteger" -> NumberParser.bigInteger(type, site);
                    case "java.lang.String" -> string(type, site);
                    case "java.util.UUID" -> either(ScalarType.UUID, "w:16", "UTF8", "u", type, site);
                    case "java.time.LocalDate" -> either(ScalarType.DATE, "tdD", "DATE64", "tdm", type, site);
                    case "java.time.Period" -> either(ScalarType.PERIOD, "+s", "INTERVAL", "tin", type, site);
                    case "java.time.LocalTime" -> new Scalar(ScalarType.TIME, "tt" + TimeParser.unit(site));
                    case "java.time.Duration" -> new Scalar(ScalarType.DURATION, "tD" + TimeParser.unit(site));
                    case "java.time.LocalDateTime" -> TimeParser.timestamp(ScalarType.LOCAL_DATE_TIME, "", site);
                    case "java.time.Instant" -> TimeParser.instant(site, "NANOS");
                    case "java.time.OffsetDateTime" -> TimeParser.zoned(ScalarType.TIME_WITH_OFFSET, site);
                    case "java.time.ZonedDateTime" -> TimeParser.zoned(ScalarType.TIME_WITH_ZONE, site);
                    case "dev.arrowsmith.ArrowInterval" ->
                        NumberParser.fixed(ScalarType.INTERVAL, "INTERVAL", type, site);
                    case "java.lang.Void" -> new Scalar(ScalarType.VOID, null);
                    default -> null;
                });
    }

    private static Scalar string(TypeUse type, TypePosition site) {
        String format = site.takeKind(type, List.of("UTF8", "LARGE_UTF8", "UTF8_VIEW"))
                .map(TEXT_FORMATS::get)
                .orElse("u");
        boolean dictionary =
                site.attributes().take(Attribute.DICTIONARY, Boolean.class).orElse(false);
        return new Scalar(dictionary ? ScalarType.DICTIONARY_STRING : ScalarType.STRING, format);
    }

    private static Scalar either(
            ScalarType scalar, String format, String kind, String ofKind, TypeUse type, TypePosition site) {
        return new Scalar(scalar, site.takeKind(type, List.of(kind)).isPresent() ? ofKind : format);
    }
}

package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.DefaultFields;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.schema.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The table of the JDK's value types: for each, the rule by which it reads a column. */
public final class ScalarRules {
    private ScalarRules() {}

    /**
     * Returns the rule of a type.
     *
     * @throws IllegalArgumentException if it is no scalar
     */
    @SuppressWarnings("unchecked") // Each line of the table is for the type that T stands for.
    public static <T> ValueRule<T> of(Class<T> type, Match match) {
        Primitive primitive = Primitive.of(type);
        if (primitive != null) {
            return (ValueRule<T>) new NumberConversion(primitive, match).boxes();
        }
        return (ValueRule<T>)
                switch (type.getName()) {
                    case "java.lang.String" -> Texts.strings(match);
                    case "[B" -> Binaries.bytes(match);
                    case "java.util.UUID" -> Binaries.uuids(match);
                    case "java.math.BigDecimal" -> decimals(match);
                    case "java.math.BigInteger" -> integers(match);
                    case "java.time.LocalDate" -> Temporals.dates(match);
                    case "java.time.LocalTime" -> Temporals.times(match);
                    case "java.time.Duration" -> Temporals.durations(match);
                    case "java.time.Instant" -> Timestamps.zoned(match, "Instant", (instant, zone) -> instant);
                    case "java.time.LocalDateTime" -> Timestamps.local(match, "LocalDateTime");
                    case "java.time.OffsetDateTime" ->
                        Timestamps.zoned(match, "OffsetDateTime", OffsetDateTime::ofInstant);
                    case "java.time.ZonedDateTime" ->
                        Timestamps.zoned(match, "ZonedDateTime", ZonedDateTime::ofInstant);
                    case "java.time.Period" -> Temporals.periods(match);
                    case "dev.arrowsmith.ArrowInterval" -> Temporals.intervals(match);
                    case "java.lang.Void" -> match.mismatch("Void", "nulls alone");
                    default -> throw DefaultFields.notScalar(type);
                };
    }

    /** Returns the type that holds each of a field's values, or null for a field with children of its own. */
    public static @Nullable Class<?> naturalType(Field field) {
        DataType type = field.type();
        return switch (type.family()) {
            case NULL -> Void.class;
            case BOOLEAN -> Boolean.class;
            case INTEGER ->
                switch (type.isUnsigned() ? 2 * type.width() : type.width()) {
                    case Byte.BYTES -> Byte.class;
                    case Short.BYTES -> Short.class;
                    case Integer.BYTES -> Integer.class;
                    case Long.BYTES -> Long.class;
                    default -> BigInteger.class;
                };
            case FLOAT -> type.width() == Double.BYTES ? Double.class : Float.class;
            case DECIMAL -> BigDecimal.class;
            case TEXT -> String.class;
            case BINARY ->
                field.format().equals("w:16") && field.extension().equals("arrow.uuid") ? UUID.class : byte[].class;
            case DATE -> LocalDate.class;
            case TIME -> LocalTime.class;
            case TIMESTAMP -> type.clock().zone().isEmpty() ? LocalDateTime.class : Instant.class;
            case DURATION -> Duration.class;
            case INTERVAL -> ArrowInterval.class;
            case STRUCT -> Timestamps.hasOffsets(field) ? OffsetDateTime.class : null;
            case LIST, MAP, UNION, RUN_END -> null;
        };
    }

    /** Returns the rule of an enum, whose constants match as a column's name does. */
    public static <E extends Enum<?>> ValueRule<E> enums(E[] constants, Match match) {
        List<String> names = new ArrayList<>();
        for (E constant : constants) {
            names.add(constant.name());
        }
        String type = constants.length == 0
                ? "the enum"
                : constants[0].getDeclaringClass().getSimpleName();
        Names known = Names.ofValues(names);
        int other = names.indexOf(match.declared().unknownConstant());
        return Texts.text(match, type, "text").then((node, row, name) -> {
            List<Integer> matches = known.matches(name);
            if (matches.size() == 1 || (matches.isEmpty() && other >= 0)) {
                return constants[matches.isEmpty() ? other : matches.getFirst()];
            }
            String problem = matches.isEmpty() ? ", but " + type + " has " : ", which is ambiguous among ";
            throw node.error(Code.VALUE, row, "found " + Failures.quote(name) + problem + known);
        });
    }

    private static ValueRule<BigInteger> integers(Match match) {
        return Numbers.holdsNumbers(match.type())
                ? (node, row) -> Numbers.wholeNumber(node, row, "BigInteger")
                : match.mismatch("BigInteger", "numbers");
    }

    /** {@code equals} minds the scale, so a value takes the declared one wherever that loses nothing. */
    private static ValueRule<BigDecimal> decimals(Match match) {
        ValueRule<BigDecimal> values =
                Numbers.holdsNumbers(match.type()) ? Numbers::decimal : match.mismatch("BigDecimal", "numbers");
        if (!(match.declaredType().detail() instanceof DataType.Decimal declared)) {
            return values;
        }
        return values.then((node, row, value) -> {
            BigDecimal scaled = value.setScale(declared.scale(), RoundingMode.DOWN);
            return scaled.compareTo(value) == 0 ? scaled : value;
        });
    }

    /** Returns the rule of a struct's member, which may be encoded but not null. */
    static <T> ValueRule<T> member(Class<T> type, Match member) {
        member.requireKnownType();
        ValueRule<T> rule = of(type, member);
        return (struct, structRow) -> {
            ArrayNode node = member.nodeIn(struct);
            long row = structRow;
            if (node.isNull(row)) {
                throw node.error(Code.NULL, row, "found null, but it is a part of a value that is not");
            }
            for (; node.isEncoded(); node = node.values()) {
                row = node.valueIndex(row);
            }
            return rule.read(node, row);
        };
    }
}

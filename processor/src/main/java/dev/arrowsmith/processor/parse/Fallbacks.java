package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Column.Label;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.report.Message;
import dev.arrowsmith.templates.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.ElementKind;

/** Parses the values that import puts in place of a missing column or an unknown constant. */
final class Fallbacks {
    private Fallbacks() {}

    static Optional<String> ifUnknown(TypeUse type, TypePosition site) {
        return constant(Attribute.IF_UNKNOWN, type, site);
    }

    /** Leaves the attribute alone on a type that it does not apply to. */
    static Optional<Object> ifMissing(Label label, TypeUse type, Mapping mapping, TypePosition site) {
        Optional<Object> value = switch (mapping.nonNull()) {
            case Mapping.Enumeration _ ->
                constant(Attribute.IF_MISSING, type, site).map(Object.class::cast);
            case Mapping.Scalar scalar -> parserOf(scalar).flatMap(parser -> literal(parser, type, site));
            default -> Optional.empty();
        };
        if (value.isPresent() && label.optional()) {
            site.report(Attribute.IF_MISSING, Message.OPTIONAL_AND_IF_MISSING);
        }
        return value;
    }

    /** Returns the names in alphabetical order, which compilers agree on. */
    static List<String> constantsOf(TypeUse type) {
        return type.element().getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> member.getSimpleName().toString())
                .sorted()
                .toList();
    }

    private static Optional<String> constant(Attribute attribute, TypeUse type, TypePosition site) {
        Optional<String> name = site.attributes().take(attribute, String.class);
        List<String> constants = constantsOf(type);
        if (name.isPresent() && !constants.contains(name.get())) {
            site.report(
                    attribute, Message.NO_SUCH_CONSTANT, type, Message.quote(name.get()), String.join(", ", constants));
        }
        return name;
    }

    /** Turns text into a value, or throws an {@link IllegalArgumentException}. {@code form} says what it takes. */
    private record Parser(String form, Function<String, Object> parse) {}

    private static Optional<Object> literal(Parser parser, TypeUse type, TypePosition site) {
        return site.attributes().take(Attribute.IF_MISSING, String.class).map(text -> {
            try {
                return parser.parse().apply(text);
            } catch (IllegalArgumentException e) {
                throw site.refuse(Attribute.IF_MISSING, Message.NOT_A_VALUE, Message.quote(text), type, parser.form());
            }
        });
    }

    private static Optional<Parser> parserOf(Mapping.Scalar scalar) {
        return Optional.ofNullable(
                switch (scalar.type()) {
                    case STRING, DICTIONARY_STRING ->
                        new Parser("text with no half of a surrogate pair", Fallbacks::text);
                    case BOOLEAN -> new Parser("true or false", Fallbacks::flag);
                    case CHAR -> character(Range.of(scalar, Character.BYTES, false));
                    case BYTE -> whole(Range.of(scalar, Byte.BYTES, true), BigInteger::byteValue);
                    case SHORT -> whole(Range.of(scalar, Short.BYTES, true), BigInteger::shortValue);
                    case INT -> whole(Range.of(scalar, Integer.BYTES, true), BigInteger::intValue);
                    case LONG -> whole(Range.of(scalar, Long.BYTES, true), BigInteger::longValue);
                    case FLOAT ->
                        "f".equals(scalar.format())
                                ? new Parser(
                                        "a decimal number in its range, NaN or Infinity",
                                        text -> floating(text, Float::valueOf))
                                : new Parser("a number that FLOAT16 holds exactly", Fallbacks::half);
                    case DOUBLE ->
                        new Parser(
                                "a decimal number in its range, NaN or Infinity",
                                text -> floating(text, Double::valueOf));
                    default -> null;
                });
    }

    private static String text(String text) {
        require(text.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE));
        return text;
    }

    private static boolean flag(String text) {
        require(text.equals("true") || text.equals("false"));
        return text.equals("true");
    }

    private static Parser character(Range range) {
        return new Parser("one character with a code from " + range, text -> {
            require(text.length() == 1 && range.contains(BigInteger.valueOf(text.charAt(0))));
            return text.charAt(0);
        });
    }

    private static Parser whole(Range range, Function<BigInteger, Object> box) {
        return new Parser("a whole number from " + range, text -> {
            BigInteger value = new BigInteger(text);
            require(range.contains(value));
            return box.apply(value);
        });
    }

    private static <N extends Number> N floating(String text, Function<String, N> parse) {
        N value = parse.apply(text);
        if (!text.matches("NaN|-?Infinity")) {
            // The JDK also takes suffixes and hexadecimal, and turns what is out of range into zero or infinity.
            boolean zero = new BigDecimal(text).signum() == 0;
            require(Double.isFinite(value.doubleValue()) && zero == (value.doubleValue() == 0));
        }
        return value;
    }

    private static float half(String text) {
        float value = floating(text, Float::valueOf);
        require(Float.compare(Float.float16ToFloat(Float.floatToFloat16(value)), value) == 0);
        return value;
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }

    private record Range(BigInteger min, BigInteger max) {
        /** Returns the values of a Java type that its column can store. One of the same width keeps any bits. */
        static Range of(Mapping.Scalar scalar, int width, boolean signed) {
            Kind kind = Kind.table().stream()
                    .filter(line -> line.format().equals(scalar.format()))
                    .findFirst()
                    .orElseThrow();
            Range java = of(width, signed);
            Range stored = kind.width() == width ? java : of(kind.width(), kind.numbers() == Kind.Numbers.SIGNED);
            BigInteger min = java.min.max(stored.min);
            BigInteger max = java.max.min(stored.max);
            return new Range(min, max);
        }

        private static Range of(int width, boolean signed) {
            BigInteger limit = BigInteger.ONE.shiftLeft(Byte.SIZE * width - (signed ? 1 : 0));
            return new Range(signed ? limit.negate() : BigInteger.ZERO, limit.subtract(BigInteger.ONE));
        }

        boolean contains(BigInteger value) {
            return value.compareTo(min) >= 0 && value.compareTo(max) <= 0;
        }

        @Override
        public String toString() {
            return min + " to " + max;
        }
    }
}

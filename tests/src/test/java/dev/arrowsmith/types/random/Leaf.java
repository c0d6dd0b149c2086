package dev.arrowsmith.types.random;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;

/** A type with no parts, or a box of one. */
record Leaf(Kind kind, Class<?> javaClass) implements Type {
    /** Its class, the attribute that it is declared with, and the formats that hold it, the widest first. */
    enum Kind {
        BOOLEAN(boolean.class, "", "b"),
        BYTE(byte.class, "", "l s c"),
        SHORT(short.class, "", "l i s"),
        CHAR(char.class, "", "l i S"),
        INT(int.class, "", "l i s"),
        NARROW_INT(int.class, "kind = ArrowKind.INT8", "l i c"),
        LONG(long.class, "", "L l i"),
        FLOAT(float.class, "", "g f e"),
        HALF(float.class, "kind = ArrowKind.FLOAT16", "g f e"),
        DOUBLE(double.class, "", "g f"),
        TEXT(String.class, "", "U u vu"),
        DICTIONARY(String.class, "dictionary = true", "U u vu"),
        ENUM(DayOfWeek.class, "", "U u vu"),
        DECIMAL(BigDecimal.class, "precision = 9, scale = 2", "d:38,2 d:9,2,32 d:40,2,256"),
        DATE(LocalDate.class, "", "tdD"),
        INSTANT(Instant.class, "", "tss:UTC tss:Asia/Tokyo"),
        ADAPTED_TEXT(StringBuilder.class, "adapter = Texts.class", "U u vu"),
        ADAPTED_LONG(AtomicLong.class, "adapter = Counts.class", "L l i");

        final Class<?> javaClass;
        final String attribute;
        private final String formats;

        Kind(Class<?> javaClass, String attribute, String formats) {
            this.javaClass = javaClass;
            this.attribute = attribute;
            this.formats = formats;
        }

        List<String> formats() {
            return List.of(formats.split(" "));
        }
    }

    static final String ADAPTERS = """
        static class Texts {
            static String toArrow(StringBuilder text) { return text.toString(); }
            static StringBuilder fromArrow(String text) { return new StringBuilder(text); }
        }
        static class Counts {
            static long toArrow(AtomicLong count) { return count.get(); }
            static AtomicLong fromArrow(long count) { return new AtomicLong(count); }
        }
        """;

    private static final List<String> TEXTS = List.of("", "a", "Zürich", "東京 😀", "more than twelve bytes");

    Leaf boxed() {
        return new Leaf(kind, MethodType.methodType(javaClass).wrap().returnType());
    }

    Object sample(Random random) {
        return switch (kind) {
            case BOOLEAN -> random.nextBoolean();
            case FLOAT, HALF, DOUBLE -> random.nextInt(-100, 100) / 4.0;
            case TEXT, DICTIONARY, ADAPTED_TEXT -> TEXTS.get(random.nextInt(TEXTS.size()));
            case ENUM -> DayOfWeek.of(random.nextInt(1, 8)).name();
            case CHAR, LONG, ADAPTED_LONG -> random.nextLong(30_000);
            default -> random.nextLong(-128, 128);
        };
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // It is the adapted type.
    Object toJava(Object value) {
        return switch (kind) {
            case BOOLEAN, LONG, DOUBLE, TEXT, DICTIONARY -> value;
            case BYTE -> ((Long) value).byteValue();
            case SHORT -> ((Long) value).shortValue();
            case CHAR -> (char) (long) value;
            case INT, NARROW_INT -> ((Long) value).intValue();
            case FLOAT, HALF -> ((Double) value).floatValue();
            case ENUM -> DayOfWeek.valueOf((String) value);
            case DECIMAL -> BigDecimal.valueOf((long) value, 2);
            case DATE -> LocalDate.ofEpochDay((long) value);
            case INSTANT -> Instant.ofEpochSecond((long) value);
            case ADAPTED_TEXT -> new StringBuilder((String) value);
            case ADAPTED_LONG -> new AtomicLong((long) value);
        };
    }

    /** Returns a Java value that export refuses, or any if it refuses none. */
    @SuppressWarnings("UnnecessaryStringBuilder") // It is the adapted type.
    Object unfitForArrow() {
        return switch (kind) {
            case NARROW_INT -> 1000;
            case HALF -> 0.1f;
            case TEXT, DICTIONARY -> "half a pair \ud83d";
            case ADAPTED_TEXT -> new StringBuilder("\ud83d");
            case DECIMAL -> new BigDecimal("0.001");
            case DATE -> LocalDate.MAX;
            case INSTANT -> Instant.MAX;
            default -> toJava(sample(new Random(0)));
        };
    }

    /** Returns a value of the widest format that import refuses, or any if it refuses none. */
    Object unfitForJava() {
        return switch (kind) {
            case BYTE, SHORT, CHAR, INT, NARROW_INT, INSTANT -> Long.MAX_VALUE;
            case LONG, ADAPTED_LONG -> -1L;
            case FLOAT, HALF -> 1e300;
            case TEXT, DICTIONARY, ADAPTED_TEXT -> new byte[] {'a', (byte) 0xff};
            case ENUM -> "SOMEDAY";
            default -> sample(new Random(0));
        };
    }

    /** Returns whether there is a value that export refuses. */
    boolean exportRefusesSome() {
        return switch (kind) {
            case NARROW_INT, HALF, TEXT, DICTIONARY, ADAPTED_TEXT, DECIMAL, DATE, INSTANT -> true;
            default -> false;
        };
    }

    /** Returns whether there is a value that import refuses. */
    boolean importRefusesSome() {
        return switch (kind) {
            case BOOLEAN, DOUBLE, DECIMAL, DATE -> false;
            default -> true;
        };
    }
}

package dev.arrowsmith.imports.layouts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowInterval;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a Java value in the form of {@code logical.py}. The field says only which longs are unsigned, and what is a case. */
final class JavaValues {
    private JavaValues() {}

    static String text(ArrowField encoded, Object value) {
        ArrowField field = decoded(encoded);
        return switch (value) {
            case null -> "null";
            case Long bits when field.format().equals("L") -> Long.toUnsignedString(bits);
            case Float number -> text(field, number.doubleValue());
            case Double number ->
                number.isNaN() ? "nan" : "f" + HexFormat.of().toHexDigits(Double.doubleToRawLongBits(number));
            case BigDecimal number -> number.unscaledValue() + "e" + -number.scale();
            case Number number -> number.toString();
            case Boolean flag -> flag.toString();
            case String string -> "s" + HexFormat.of().formatHex(string.getBytes(UTF_8));
            case byte[] bytes
            when field.children().isEmpty() -> "x" + HexFormat.of().formatHex(bytes);
            case UUID uuid -> "x" + uuid.toString().replace("-", "");
            case LocalDate date -> "date" + date.toEpochDay();
            case LocalTime time -> "time" + time.toNanoOfDay();
            case Duration duration -> "duration" + nanos(duration.toSeconds(), duration.toNanosPart());
            case Instant instant -> "instant" + nanos(instant.getEpochSecond(), instant.getNano());
            case LocalDateTime time ->
                "local" + nanos(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
            case ArrowInterval interval -> "i" + interval.months() + "/" + interval.days() + "/" + interval.nanos();
            case Map.Entry<?, ?> entry -> members(field, Arrays.asList(entry.getKey(), entry.getValue()));
            case Record record ->
                field.format().startsWith("+u") ? unionCase(field, record) : members(field, components(record));
            case Map<?, ?> map -> elements(field, map.entrySet().stream());
            case List<?> list -> elements(field, list.stream());
            default ->
                elements(field, IntStream.range(0, Array.getLength(value)).mapToObj(i -> Array.get(value, i)));
        };
    }

    private static ArrowField decoded(ArrowField field) {
        ArrowField values = field.format().equals("+r") ? field.children().get(1) : field.dictionary();
        return values == null ? field : decoded(values);
    }

    private static BigInteger nanos(long seconds, int nanos) {
        return BigInteger.valueOf(seconds).multiply(BigInteger.TEN.pow(9)).add(BigInteger.valueOf(nanos));
    }

    private static String elements(ArrowField list, Stream<?> elements) {
        boolean tensor = list.metadata().containsValue("arrow.fixed_shape_tensor");
        // Each dimension of a tensor is an array, and all share one field.
        return elements.map(each -> text(
                        tensor && each.getClass().isArray()
                                ? list
                                : list.children().getFirst(),
                        each))
                .collect(Collectors.joining(",", "[", "]"));
    }

    private static String members(ArrowField struct, List<?> values) {
        assertThat(values).hasSameSizeAs(struct.children());
        return IntStream.range(0, values.size())
                .mapToObj(i -> text(struct.children().get(i), values.get(i)))
                .collect(Collectors.joining(",", "{", "}"));
    }

    /** The cases are declared in the order of the union's children. */
    private static String unionCase(ArrowField union, Record record) {
        int index = List.of(record.getClass().getInterfaces()[0].getPermittedSubclasses())
                .indexOf(record.getClass());
        ArrowField child = decoded(union.children().get(index));
        return "<" + index + ":"
                + text(
                        child,
                        child.format().equals("+s")
                                ? record
                                : components(record).getFirst()) + ">";
    }

    private static List<Object> components(Record record) {
        return Stream.of(record.getClass().getRecordComponents())
                .map(RecordComponent::getName)
                .map(name -> GeneratedRecord.call(record, name))
                .toList();
    }
}

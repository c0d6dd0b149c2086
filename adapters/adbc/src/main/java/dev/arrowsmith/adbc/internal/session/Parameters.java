package dev.arrowsmith.adbc.internal.session;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.adbc.internal.batch.BatchRewrite;
import dev.arrowsmith.adbc.internal.batch.ScalarFields;
import dev.arrowsmith.adbc.internal.batch.ValueRules;
import dev.arrowsmith.column.BatchBuilder;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.node.Reexport;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a statement's parameters, and turns them into a record batch of one row. */
public final class Parameters {
    private static final int DECIMAL_DIGITS = 38;
    private static final Duration MOST_NANOS = Duration.ofNanos(Long.MAX_VALUE);

    private Parameters() {}

    /** Returns the values with one class for each kind: any sequence is a {@code List}, any moment an {@code Instant}. */
    public static List<@Nullable Object> of(@Nullable Object[] values) {
        requireNonNull(values, "parameters is a null array; pass one null as (Object) null");
        List<@Nullable Object> plain = new ArrayList<>(values.length);
        for (Object value : values) {
            Stream<?> elements = elementsOf(value);
            plain.add(elements == null ? scalar(value, plain.size()) : list(elements, plain.size()));
        }
        return plain;
    }

    private static @Nullable Stream<?> elementsOf(@Nullable Object value) {
        return switch (value) {
            case Collection<?> collection -> collection.stream();
            case Object[] array -> Arrays.stream(array);
            case int[] array -> Arrays.stream(array).boxed();
            case long[] array -> Arrays.stream(array).boxed();
            case double[] array -> Arrays.stream(array).boxed();
            case short[] array -> IntStream.range(0, array.length).mapToObj(i -> array[i]);
            case char[] array -> IntStream.range(0, array.length).mapToObj(i -> array[i]);
            case float[] array -> IntStream.range(0, array.length).mapToObj(i -> array[i]);
            case boolean[] array -> IntStream.range(0, array.length).mapToObj(i -> array[i]);
            case null, default -> null;
        };
    }

    private static List<@Nullable Object> list(Stream<?> elements, int index) {
        List<@Nullable Object> list = elements.<@Nullable Object>map(element -> scalar(element, index))
                .toList();
        List<String> classes = present(list)
                .map(element -> element instanceof Enum<?>
                        ? "an enum"
                        : element.getClass().getTypeName())
                .distinct()
                .toList();
        if (classes.size() > 1) {
            throw new IllegalArgumentException(name(index) + ": its elements must have one type, but have " + classes);
        }
        return list;
    }

    private static @Nullable Object scalar(@Nullable Object value, int index) {
        return switch (value) {
            case null -> null;
            case CharSequence characters -> characters.toString();

            case BigInteger number -> new BigDecimal(number);
            case BigDecimal number -> number.signum() == 0 ? zero(number) : number;
            case OffsetDateTime time -> time.toInstant();
            case ZonedDateTime time -> time.toInstant();
            case Object other when other instanceof Enum<?> || ScalarFields.has(other.getClass()) -> other;
            default ->
                throw new IllegalArgumentException(
                        name(index) + ": " + value.getClass().getTypeName()
                                + " cannot be bound; pass a number, text, bytes, date or time, or a list of one of"
                                + " these");
        };
    }

    /** A zero has no digits, whatever its exponent. */
    private static BigDecimal zero(BigDecimal number) {
        return number.scale() < 0 || number.scale() > DECIMAL_DIGITS ? BigDecimal.ZERO : number;
    }

    /** Returns a list's elements, or else the value, without nulls. */
    public static Stream<Object> present(@Nullable Object value) {
        return value instanceof List<?> list ? list.stream().flatMap(Parameters::present) : Stream.ofNullable(value);
    }

    /** Returns a value with a function applied to it, or to its elements, where they are not null. */
    public static @Nullable Object map(@Nullable Object value, UnaryOperator<Object> function) {
        return value instanceof List<?> list
                ? list.stream()
                        .<@Nullable Object>map(element -> map(element, function))
                        .toList()
                : value == null ? null : function.apply(value);
    }

    /** Returns the parameters with text for each character that meets text, and else a number, as a record has it. */
    public static List<@Nullable Object> withCharacters(List<@Nullable Object> values, IntPredicate meetsText) {
        List<@Nullable Object> result = new ArrayList<>(values);
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (value instanceof Character
                    || (value instanceof List<?> && present(value).anyMatch(Character.class::isInstance))) {
                boolean text = meetsText.test(i);
                result.set(i, map(value, character -> text ? character.toString() : (Object) (int) (char) character));
            }
        }
        return result;
    }

    /** Returns a time in whole microseconds. It may be rounded only where that changes no result. */
    public static Object inMicroseconds(Object value, int index, RoundingMode harmless) {
        if (value instanceof Duration span && !span.equals(span.truncatedTo(ChronoUnit.MICROS))) {
            throw tooFine(value, index);
        }
        if (!(value instanceof Temporal time)
                || !time.isSupported(ChronoField.NANO_OF_SECOND)
                || time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0) {
            return value;
        }
        if (harmless == RoundingMode.UNNECESSARY || (harmless == RoundingMode.CEILING && time instanceof LocalTime)) {
            throw tooFine(value, index);
        }
        Temporal floor = time.minus(time.get(ChronoField.NANO_OF_SECOND) % 1000, ChronoUnit.NANOS);
        return harmless == RoundingMode.FLOOR ? floor : floor.plus(1, ChronoUnit.MICROS);
    }

    private static ArrowException tooFine(Object value, int index) {
        return new ArrowException(
                Code.VALUE,
                name(index) + ": " + value
                        + " has nanoseconds, but meets a type that has microseconds. Truncate it first");
    }

    /** Returns the row, or null if there are no parameters. */
    public static @Nullable ArrowData export(List<@Nullable Object> values, ValueRules rules, boolean microInstants) {
        if (values.isEmpty()) {
            return null;
        }
        List<ArrowField> columns = new ArrayList<>(values.size());
        List<@Nullable Object> row = new ArrayList<>(values.size());
        for (Object value : values) {
            Object sent = value == null ? null : rules.parameter(value);
            int index = row.size();
            ArrowField field = field(present(sent).toList(), index, rules, microInstants);
            columns.add(
                    sent instanceof List<?>
                            ? ArrowField.list(name(index), field.withName("item"))
                                    .withNullable(false)
                            : field.withName(name(index)));
            row.add(sent);
        }
        ArrowData batch = rowOf(columns, row);
        if (row.stream().flatMap(Parameters::present).noneMatch(Parameters::mayBeChanged)) {
            return batch;
        }
        try (ImportedArray array = NativeData.takeOver(batch);
                BufferSet buffers = new BufferSet()) {
            ArrayNode node = array.open();
            new BatchRewrite(array.field(), rules::writing).check(node);
            buffers.borrow(array);
            return NativeData.export(array.field(), Reexport.of(node), buffers);
        }
    }

    private static ArrowData rowOf(List<ArrowField> columns, List<@Nullable Object> values) {
        try (BatchBuilder batch = BatchBuilder.of(ArrowField.struct("", columns))) {
            int i = batch.next();
            for (int k = 0; k < values.size(); k++) {
                batch.column(k).set(i, values.get(k));
            }
            return batch.export();
        }
    }

    private static boolean mayBeChanged(Object value) {
        return value instanceof Temporal
                || value instanceof Duration
                || value instanceof Double
                || value instanceof Float;
    }

    /** Times count nanoseconds, as a record's column does, and microseconds where that is the only way to fit. */
    private static ArrowField field(List<Object> values, int index, ValueRules rules, boolean microInstants) {
        if (values.isEmpty()) {
            return rules.bindsUntypedNulls() ? ArrowField.of("", Void.class) : ScalarFields.of(String.class);
        }
        Object first = values.getFirst();
        // DuckDB would cast a column to the nanoseconds of a parameter, and fail on its years beyond 2262.
        boolean micros = (microInstants && first instanceof Instant)
                || values.stream()
                        .allMatch(value ->
                                value instanceof LocalDateTime time && time.equals(time.truncatedTo(ChronoUnit.MICROS)))
                || values.stream().anyMatch(value -> span(value).abs().compareTo(MOST_NANOS) >= 0);
        ArrowField field = switch (first) {
            case BigDecimal _ -> ArrowField.of("", decimalFormat(values, index), true);
            case Instant _ when micros -> ArrowField.of("", "tsu:UTC", true);
            case LocalDateTime _ when micros -> ArrowField.of("", "tsu:", true);
            case Duration _ when micros -> ArrowField.of("", "tDu", true);
            default -> ScalarFields.of(first instanceof Enum<?> ? String.class : first.getClass());
        };
        if (micros
                && values.stream().anyMatch(value -> span(value).abs().compareTo(MOST_NANOS.multipliedBy(1000)) > 0)) {
            throw new ArrowException(Code.VALUE, name(index) + " is out of range: " + first);
        }
        return field;
    }

    private static Duration span(Object value) {
        return switch (value) {
            case Instant time -> Duration.ofSeconds(time.getEpochSecond(), time.getNano());
            case LocalDateTime time -> span(time.toInstant(ZoneOffset.UTC));
            case Duration duration -> duration;
            default -> Duration.ZERO;
        };
    }

    private static String decimalFormat(List<Object> values, int index) {
        long scale = 0;
        long whole = 0;
        for (Object value : values) {
            BigDecimal number = (BigDecimal) value;
            scale = Math.max(scale, number.scale());
            whole = Math.max(whole, (long) number.precision() - number.scale());
            if (whole + scale > DECIMAL_DIGITS) {
                throw new ArrowException(
                        Code.VALUE, name(index) + ": " + number + " needs more than " + DECIMAL_DIGITS + " digits");
            }
        }
        return "d:" + (whole + scale) + "," + scale;
    }

    public static String name(int index) {
        return "Parameter " + (index + 1);
    }
}

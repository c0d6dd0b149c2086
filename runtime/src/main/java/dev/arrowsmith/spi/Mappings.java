package dev.arrowsmith.spi;

import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.internal.mapping.AdapterConversion;
import dev.arrowsmith.internal.mapping.Container;
import dev.arrowsmith.internal.mapping.Container.Form;
import dev.arrowsmith.internal.mapping.EntryConversion;
import dev.arrowsmith.internal.mapping.EnumConversion;
import dev.arrowsmith.internal.mapping.ListConversion;
import dev.arrowsmith.internal.mapping.OptionalConversion;
import dev.arrowsmith.internal.mapping.PeriodConversion;
import dev.arrowsmith.internal.mapping.PrimitiveConversion;
import dev.arrowsmith.internal.mapping.RecordConversion;
import dev.arrowsmith.internal.mapping.ScalarConversion;
import dev.arrowsmith.internal.mapping.ScalarType;
import dev.arrowsmith.internal.mapping.SealedConversion;
import dev.arrowsmith.internal.mapping.TensorConversion;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.internal.text.TableStrings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The mapping of each supported Java type. A {@code format} is the C Data Interface format that it exports as. */
public final class Mappings {
    private Mappings() {}

    /** Maps {@code boolean}. */
    public static Mapping<Boolean> booleans() {
        return new PrimitiveConversion<Boolean>(Primitive.BOOLEAN, "b").mapping();
    }

    /** Maps {@code byte} to any integer format. */
    public static Mapping<Byte> bytes(String format) {
        return new PrimitiveConversion<Byte>(Primitive.BYTE, format).mapping();
    }

    /** Maps {@code short} to any integer format. */
    public static Mapping<Short> shorts(String format) {
        return new PrimitiveConversion<Short>(Primitive.SHORT, format).mapping();
    }

    /** Maps {@code char} to any integer format. */
    public static Mapping<Character> chars(String format) {
        return new PrimitiveConversion<Character>(Primitive.CHAR, format).mapping();
    }

    /** Maps {@code int} to any integer format. */
    public static Mapping<Integer> ints(String format) {
        return new PrimitiveConversion<Integer>(Primitive.INT, format).mapping();
    }

    /** Maps {@code long} to any integer format. */
    public static Mapping<Long> longs(String format) {
        return new PrimitiveConversion<Long>(Primitive.LONG, format).mapping();
    }

    /** Maps {@code float} to {@code f}, or to {@code e} where that is exact. */
    public static Mapping<Float> floats(String format) {
        return new PrimitiveConversion<Float>(Primitive.FLOAT, format).mapping();
    }

    /** Maps {@code float} to the nearest {@code e}. */
    public static Mapping<Float> roundedFloat16s() {
        return new PrimitiveConversion<Float>(Primitive.FLOAT, "e", /* rounds= */ true).mapping();
    }

    /** Maps {@code double}. */
    public static Mapping<Double> doubles() {
        return new PrimitiveConversion<Double>(Primitive.DOUBLE, "g").mapping();
    }

    /** Maps {@code Optional} to a nullable value. */
    public static <T> Mapping<Optional<T>> optional(Mapping<T> value) {
        return new OptionalConversion<>(value, Optional.<T>empty()).mapping();
    }

    /** Maps {@code OptionalInt} to a nullable value. */
    public static Mapping<OptionalInt> optionalInt(Mapping<Integer> value) {
        return new OptionalConversion<>(value, OptionalInt.empty()).mapping();
    }

    /** Maps {@code OptionalLong} to a nullable value. */
    public static Mapping<OptionalLong> optionalLong(Mapping<Long> value) {
        return new OptionalConversion<>(value, OptionalLong.empty()).mapping();
    }

    /** Maps {@code OptionalDouble} to a nullable value. */
    public static Mapping<OptionalDouble> optionalDouble(Mapping<Double> value) {
        return new OptionalConversion<>(value, OptionalDouble.empty()).mapping();
    }

    /** Maps a {@link StringColumn}, which is a whole column of a table, to {@code U}. */
    public static Mapping<StringColumn> stringColumn() {
        return new TableStrings();
    }

    /** Maps {@code String} to {@code u}, {@code U} or {@code vu}. */
    public static Mapping<String> strings(String format) {
        return scalar(ScalarType.STRING, Field.of(format));
    }

    /** Maps {@code String} to 32-bit indices into a dictionary of {@code u}, {@code U} or {@code vu}. */
    public static Mapping<String> dictionaryStrings(String format) {
        return scalar(ScalarType.STRING, Field.encoded(Kind.INT32.format, Field.of(format)));
    }

    /** Maps {@code byte[]} to {@code z}, {@code Z}, {@code vz} or {@code w:N}. */
    public static Mapping<byte[]> binary(String format) {
        return scalar(ScalarType.BINARY, Field.of(format));
    }

    /** Maps an enum to a dictionary of its names, and leaves it uninitialized until they are needed. */
    public static <E extends Enum<E>> Mapping<E> enums(Supplier<E[]> constants) {
        return enums(constants, "");
    }

    /** Does what {@link #enums(Supplier)} does, and reads an unknown name as the constant so named, if there is one. */
    public static <E extends Enum<E>> Mapping<E> enums(Supplier<E[]> constants, String ifUnknown) {
        return new EnumConversion<>(constants, /* dictionary= */ true, ifUnknown).mapping();
    }

    /** Maps an enum to its names, as {@code u}. */
    public static <E extends Enum<E>> Mapping<E> enumStrings(E[] constants) {
        return enumStrings(() -> constants);
    }

    /** Maps an enum to its names, as {@code u}, and leaves it uninitialized until they are needed. */
    public static <E extends Enum<E>> Mapping<E> enumStrings(Supplier<E[]> constants) {
        return enumStrings(constants, "");
    }

    /** Does what {@link #enums(Supplier, String)} does, as {@code u}. */
    public static <E extends Enum<E>> Mapping<E> enumStrings(Supplier<E[]> constants, String ifUnknown) {
        return new EnumConversion<>(constants, /* dictionary= */ false, ifUnknown).mapping();
    }

    /** Maps {@code UUID} to {@code w:16}, as {@code arrow.uuid}, or to {@code u}. */
    public static Mapping<UUID> uuids(String format) {
        return scalar(
                ScalarType.UUID,
                format.equals("u")
                        ? Field.of(format)
                        : Field.of(format).withMetadata(Metadata.extension("arrow.uuid", "")));
    }

    /** Maps {@code BigDecimal} to a decimal format. */
    public static Mapping<BigDecimal> decimals(String format, RoundingMode rounding) {
        return new ScalarConversion<BigDecimal>(ScalarType.BIG_DECIMAL, Field.of(format), rounding).mapping();
    }

    /** Maps {@code BigInteger} to a decimal format. */
    public static Mapping<BigInteger> bigIntegers(String format) {
        return scalar(ScalarType.BIG_INTEGER, Field.of(format));
    }

    /** Maps {@code LocalDate} to {@code tdD} or {@code tdm}. */
    public static Mapping<LocalDate> dates(String format) {
        return scalar(ScalarType.DATE, Field.of(format));
    }

    /** Maps {@code LocalTime} to a time of any unit. */
    public static Mapping<LocalTime> times(String format) {
        return scalar(ScalarType.TIME, Field.of(format));
    }

    /** Maps {@code Duration} to a duration of any unit. */
    public static Mapping<Duration> durations(String format) {
        return scalar(ScalarType.DURATION, Field.of(format));
    }

    /** Maps {@code Instant} to a timestamp with a zone. */
    public static Mapping<Instant> instants(String format) {
        return scalar(ScalarType.INSTANT, Field.of(format));
    }

    /** Maps {@code LocalDateTime} to a timestamp with no zone. */
    public static Mapping<LocalDateTime> localDateTimes(String format) {
        return scalar(ScalarType.LOCAL_DATE_TIME, Field.of(format));
    }

    /** Maps {@code OffsetDateTime} to a timestamp with a zone, in which it is also read. */
    public static Mapping<OffsetDateTime> offsetDateTimes(String format) {
        return scalar(ScalarType.OFFSET_DATE_TIME, Field.of(format));
    }

    /** Maps {@code ZonedDateTime} to a timestamp with a zone, in which it is also read. */
    public static Mapping<ZonedDateTime> zonedDateTimes(String format) {
        return scalar(ScalarType.ZONED_DATE_TIME, Field.of(format));
    }

    /** Maps {@code Period} to {@code +s} or {@code tin}. */
    public static Mapping<Period> periods(String format) {
        return new PeriodConversion(format).mapping();
    }

    /** Maps {@link ArrowInterval}. */
    public static Mapping<ArrowInterval> intervals() {
        return scalar(ScalarType.INTERVAL, Field.of("tin"));
    }

    /** Maps {@code Void}, which is always nullable. */
    public static Mapping<Void> voids() {
        return Mappings.<Void>scalar(ScalarType.VOID, Field.of("n")).nullable();
    }

    /** Maps {@code List} to a list format: {@code +l}, {@code +L} or {@code +w:N}. */
    public static <E> Mapping<List<E>> list(String format, Mapping<E> element) {
        return container(format, Form.LIST, element, null);
    }

    /** Maps {@code Set} to a list format. */
    public static <E> Mapping<Set<E>> set(String format, Mapping<E> element) {
        return container(format, Form.SET, element, null);
    }

    /** Maps an array of references to a list format. {@code factory} makes arrays of the erased element type. */
    public static <E> Mapping<E[]> array(String format, Mapping<E> element, IntFunction<Object[]> factory) {
        return container(format, Form.ARRAY, element, factory);
    }

    /** Maps {@code boolean[]} to a list format. */
    public static Mapping<boolean[]> booleanArray(String format, Mapping<Boolean> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code byte[]} to a list format. */
    public static Mapping<byte[]> byteArray(String format, Mapping<Byte> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code short[]} to a list format. */
    public static Mapping<short[]> shortArray(String format, Mapping<Short> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code char[]} to a list format. */
    public static Mapping<char[]> charArray(String format, Mapping<Character> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code int[]} to a list format. */
    public static Mapping<int[]> intArray(String format, Mapping<Integer> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code long[]} to a list format. */
    public static Mapping<long[]> longArray(String format, Mapping<Long> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code float[]} to a list format. */
    public static Mapping<float[]> floatArray(String format, Mapping<Float> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /** Maps {@code double[]} to a list format. */
    public static Mapping<double[]> doubleArray(String format, Mapping<Double> element) {
        return container(format, Form.PRIMITIVE_ARRAY, element, null);
    }

    /**
     * Maps nested lists or arrays to one {@code arrow.fixed_shape_tensor}. The outer {@code rank} levels of
     * {@code lists} must be {@code +w:N}, and none of them nullable.
     */
    public static <C> Mapping<C> tensor(int rank, Mapping<C> lists) {
        return new TensorConversion<>(rank, lists).mapping();
    }

    /** Maps {@code Map}. The key must not be nullable. */
    public static <K, V> Mapping<Map<K, V>> map(Mapping<K> key, Mapping<V> value) {
        return container("+m", Form.MAP, new EntryConversion<>(key, value).mapping(), null);
    }

    /** Maps a record to a struct. */
    public static <T> Mapping<T> record(RecordAccess<T> access) {
        return new RecordConversion<>(access).mapping();
    }

    /** Maps a user's type to what the only column of {@code access} maps to. */
    public static <T> Mapping<T> adapter(RecordAccess<T> access) {
        return new AdapterConversion<>(access).mapping();
    }

    /**
     * Maps a sealed interface to {@code +s}, {@code +ud} or {@code +us}. Each case maps as a {@link #record}, and
     * {@code caseOf} gives the index of a value's case.
     */
    public static <T> Mapping<T> sealed(String format, ToIntFunction<T> caseOf, List<Column<? extends T>> cases) {
        return new SealedConversion<>(format, caseOf, cases).mapping();
    }

    private static <T> Mapping<T> scalar(ScalarType type, Field field) {
        return new ScalarConversion<T>(type, field, RoundingMode.UNNECESSARY).mapping();
    }

    private static <C, E> Mapping<C> container(
            String format, Form form, Mapping<E> element, @Nullable IntFunction<Object[]> newArray) {
        return new ListConversion<C, E>(format, new Container<>(form, element, newArray)).mapping();
    }
}

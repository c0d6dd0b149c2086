package dev.arrowsmith.kit;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.math.BigInteger;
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
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** A record with the one column {@code v} for each mapping under test. */
@NullMarked
public final class Probes {
    public static final Probe<Boolean> BOOLEAN = Probe.of(Probes_BoolArrow.CODEC, Bool::new, Bool::v);
    public static final Probe<Boolean> BOXED_BOOLEAN =
            Probe.of(Probes_BoxedBoolArrow.CODEC, BoxedBool::new, BoxedBool::v);
    public static final Probe<Byte> BYTE = Probe.of(Probes_Int8Arrow.CODEC, Int8::new, Int8::v);
    public static final Probe<Character> CHAR = Probe.of(Probes_CharArrow.CODEC, Char::new, Char::v);
    public static final Probe<Integer> INT = Probe.of(Probes_Int32Arrow.CODEC, Int32::new, Int32::v);
    public static final Probe<Long> LONG = Probe.of(Probes_Int64Arrow.CODEC, Int64::new, Int64::v);
    public static final Probe<Long> BOXED_LONG = Probe.of(Probes_BoxedInt64Arrow.CODEC, BoxedInt64::new, BoxedInt64::v);
    public static final Probe<OptionalInt> OPTIONAL_INT =
            Probe.of(Probes_MaybeIntArrow.CODEC, MaybeInt::new, MaybeInt::v);
    public static final Probe<Integer> UINT32_BITS = Probe.of(Probes_UInt32Arrow.CODEC, UInt32::new, UInt32::v);
    public static final Probe<Long> UINT64_BITS = Probe.of(Probes_UInt64Arrow.CODEC, UInt64::new, UInt64::v);
    public static final Probe<Long> UINT32_VALUE =
            Probe.of(Probes_WideUInt32Arrow.CODEC, WideUInt32::new, WideUInt32::v);
    public static final Probe<Float> HALF = Probe.of(Probes_HalfArrow.CODEC, Half::new, Half::v);
    public static final Probe<Float> FLOAT = Probe.of(Probes_Float32Arrow.CODEC, Float32::new, Float32::v);
    public static final Probe<Double> DOUBLE = Probe.of(Probes_Float64Arrow.CODEC, Float64::new, Float64::v);
    public static final Probe<BigDecimal> MONEY = Probe.of(Probes_MoneyArrow.CODEC, Money::new, Money::v);
    public static final Probe<BigInteger> BIG_INTEGER = Probe.of(Probes_WholeArrow.CODEC, Whole::new, Whole::v);
    public static final Probe<String> STRING = Probe.of(Probes_TextArrow.CODEC, Text::new, Text::v);
    public static final Probe<String> REQUIRED_STRING =
            Probe.of(Probes_RequiredTextArrow.CODEC, RequiredText::new, RequiredText::v);
    public static final Probe<Optional<String>> OPTIONAL_STRING =
            Probe.of(Probes_MaybeTextArrow.CODEC, MaybeText::new, MaybeText::v);
    public static final Probe<String> LARGE_STRING =
            Probe.of(Probes_LargeTextArrow.CODEC, LargeText::new, LargeText::v);
    public static final Probe<String> VIEW_STRING = Probe.of(Probes_ViewTextArrow.CODEC, ViewText::new, ViewText::v);
    public static final Probe<String> DICTIONARY_STRING =
            Probe.of(Probes_DictionaryTextArrow.CODEC, DictionaryText::new, DictionaryText::v);
    public static final Probe<byte[]> BYTES = Probe.of(Probes_BytesArrow.CODEC, Bytes::new, Bytes::v);
    public static final Probe<byte[]> TWO_BYTES = Probe.of(Probes_TwoBytesArrow.CODEC, TwoBytes::new, TwoBytes::v);
    public static final Probe<Side> SIDE = Probe.of(Probes_SidedArrow.CODEC, Sided::new, Sided::v);
    public static final Probe<UUID> ID = Probe.of(Probes_IdArrow.CODEC, Id::new, Id::v);
    public static final Probe<LocalDate> DATE = Probe.of(Probes_DayArrow.CODEC, Day::new, Day::v);
    public static final Probe<LocalTime> TIME = Probe.of(Probes_TimeOfDayArrow.CODEC, TimeOfDay::new, TimeOfDay::v);
    public static final Probe<Instant> INSTANT = Probe.of(Probes_MomentArrow.CODEC, Moment::new, Moment::v);
    public static final Probe<LocalDateTime> LOCAL =
            Probe.of(Probes_WallClockArrow.CODEC, WallClock::new, WallClock::v);
    public static final Probe<ZonedDateTime> PARIS = Probe.of(Probes_ParisArrow.CODEC, Paris::new, Paris::v);
    public static final Probe<OffsetDateTime> OFFSET = Probe.of(Probes_OffsetArrow.CODEC, Offset::new, Offset::v);
    public static final Probe<Duration> DURATION = Probe.of(Probes_SpanArrow.CODEC, Span::new, Span::v);
    public static final Probe<Period> PERIOD = Probe.of(Probes_TermArrow.CODEC, Term::new, Term::v);
    public static final Probe<ArrowInterval> INTERVAL =
            Probe.of(Probes_IntervalArrow.CODEC, Interval::new, Interval::v);
    public static final Probe<Void> VOID = Probe.of(Probes_NothingArrow.CODEC, Nothing::new, Nothing::v);
    public static final Probe<int[]> INTS = Probe.of(Probes_IntsArrow.CODEC, Ints::new, Ints::v);
    public static final Probe<boolean[]> FLAGS = Probe.of(Probes_FlagsArrow.CODEC, Flags::new, Flags::v);
    public static final Probe<int[]> TRIPLE = Probe.of(Probes_TripleArrow.CODEC, Triple::new, Triple::v);
    public static final Probe<int[][]> MATRIX = Probe.of(Probes_MatrixArrow.CODEC, Matrix::new, Matrix::v);
    public static final Probe<int[][]> TENSOR = Probe.of(Probes_TensorArrow.CODEC, Tensor::new, Tensor::v);
    public static final Probe<int[][][]> TENSOR_OF_LISTS =
            Probe.of(Probes_TensorOfListsArrow.CODEC, TensorOfLists::new, TensorOfLists::v);
    public static final Probe<List<List<String>>> NESTED_TEXT =
            Probe.of(Probes_NestedTextArrow.CODEC, NestedText::new, NestedText::v);
    public static final Probe<Set<String>> SET = Probe.of(Probes_DistinctArrow.CODEC, Distinct::new, Distinct::v);
    public static final Probe<Map<String, Integer>> MAP = Probe.of(Probes_LookupArrow.CODEC, Lookup::new, Lookup::v);
    public static final Probe<Point> POINT = Probe.of(Probes_LocatedArrow.CODEC, Located::new, Located::v);
    public static final Probe<List<Point>> ROUTE = Probe.of(Probes_RouteArrow.CODEC, Route::new, Route::v);
    public static final Probe<Shape> SHAPE = Probe.of(Probes_ShapedArrow.CODEC, Shaped::new, Shaped::v);

    private Probes() {}

    public enum Side {
        BUY,
        SELL,
        SELL_SHORT
    }

    public record Point(int x, String label) {}

    public sealed interface Shape {}

    public record Circle(double radius) implements Shape {}

    public record Dot() implements Shape {}

    public record Label(String text, int size) implements Shape {}

    public record Pin(Point at) implements Shape {}

    @ArrowRecord
    public record Bool(boolean v) {}

    @ArrowRecord
    public record BoxedBool(@Nullable Boolean v) {}

    @ArrowRecord
    public record Int8(byte v) {}

    @ArrowRecord
    public record Char(char v) {}

    @ArrowRecord
    public record Int32(int v) {}

    @ArrowRecord
    public record Int64(long v) {}

    @ArrowRecord
    public record BoxedInt64(@Nullable Long v) {}

    @ArrowRecord
    public record MaybeInt(OptionalInt v) {}

    public record UInt32(
            @ArrowColumn(kind = ArrowKind.UINT32) int v) {}

    public record UInt64(
            @ArrowColumn(kind = ArrowKind.UINT64) long v) {}

    public record WideUInt32(
            @ArrowColumn(kind = ArrowKind.UINT32) long v) {}

    public record Half(
            @ArrowColumn(kind = ArrowKind.FLOAT16) float v) {}

    @ArrowRecord
    public record Float32(float v) {}

    @ArrowRecord
    public record Float64(double v) {}

    public record Money(
            @ArrowColumn(precision = 6, scale = 2) @Nullable BigDecimal v) {}

    @ArrowRecord
    public record Whole(BigInteger v) {}

    @ArrowRecord
    public record Text(@Nullable String v) {}

    @ArrowRecord
    public record RequiredText(String v) {}

    @ArrowRecord
    public record MaybeText(Optional<String> v) {}

    public record LargeText(
            @ArrowColumn(kind = ArrowKind.LARGE_UTF8) String v) {}

    public record ViewText(
            @ArrowColumn(kind = ArrowKind.UTF8_VIEW) String v) {}

    public record DictionaryText(
            @ArrowColumn(dictionary = true) String v) {}

    @ArrowRecord
    public record Bytes(byte @Nullable [] v) {}

    public record TwoBytes(@ArrowColumn(shape = 2) byte[] v) {}

    @ArrowRecord
    public record Sided(@Nullable Side v) {}

    @ArrowRecord
    public record Id(@Nullable UUID v) {}

    @ArrowRecord
    public record Day(@Nullable LocalDate v) {}

    @ArrowRecord
    public record TimeOfDay(LocalTime v) {}

    @ArrowRecord
    public record Moment(@Nullable Instant v) {}

    @ArrowRecord
    public record WallClock(LocalDateTime v) {}

    public record Paris(
            @ArrowColumn(timezone = "Europe/Paris") ZonedDateTime v) {}

    public record Offset(
            @ArrowColumn(timezone = "+02:00") @Nullable OffsetDateTime v) {}

    @ArrowRecord
    public record Span(Duration v) {}

    @ArrowRecord
    public record Term(@Nullable Period v) {}

    @ArrowRecord
    public record Interval(ArrowInterval v) {}

    @ArrowRecord
    public record Nothing(@Nullable Void v) {}

    @ArrowRecord
    public record Ints(int @Nullable [] v) {}

    @ArrowRecord
    public record Flags(boolean[] v) {}

    public record Triple(@ArrowColumn(shape = 3) int @Nullable [] v) {}

    @ArrowRecord
    public record Matrix(int[][] v) {}

    public record Tensor(@ArrowColumn(shape = {2, 3}) int @Nullable [][] v) {}

    public record TensorOfLists(@ArrowColumn(shape = {1, 2}) int[][][] v) {}

    @ArrowRecord
    public record NestedText(@Nullable List<@Nullable List<@Nullable String>> v) {}

    @ArrowRecord
    public record Distinct(Set<String> v) {}

    @ArrowRecord
    public record Lookup(@Nullable Map<String, @Nullable Integer> v) {}

    @ArrowRecord
    public record Located(@Nullable Point v) {}

    @ArrowRecord
    public record Route(List<Point> v) {}

    @ArrowRecord
    public record Shaped(@Nullable Shape v) {}
}

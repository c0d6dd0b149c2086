package dev.arrowsmith.contract;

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
final class Probes {
    static final Probe<Boolean> BOOLEAN = Probe.of(Probes_BoolArrow.CODEC, Bool::new, Bool::v);
    static final Probe<Boolean> BOXED_BOOLEAN = Probe.of(Probes_BoxedBoolArrow.CODEC, BoxedBool::new, BoxedBool::v);
    static final Probe<Byte> BYTE = Probe.of(Probes_Int8Arrow.CODEC, Int8::new, Int8::v);
    static final Probe<Character> CHAR = Probe.of(Probes_CharArrow.CODEC, Char::new, Char::v);
    static final Probe<Integer> INT = Probe.of(Probes_Int32Arrow.CODEC, Int32::new, Int32::v);
    static final Probe<Long> LONG = Probe.of(Probes_Int64Arrow.CODEC, Int64::new, Int64::v);
    static final Probe<Long> BOXED_LONG = Probe.of(Probes_BoxedInt64Arrow.CODEC, BoxedInt64::new, BoxedInt64::v);
    static final Probe<OptionalInt> OPTIONAL_INT = Probe.of(Probes_MaybeIntArrow.CODEC, MaybeInt::new, MaybeInt::v);
    static final Probe<Integer> UINT32_BITS = Probe.of(Probes_UInt32Arrow.CODEC, UInt32::new, UInt32::v);
    static final Probe<Long> UINT64_BITS = Probe.of(Probes_UInt64Arrow.CODEC, UInt64::new, UInt64::v);
    static final Probe<Long> UINT32_VALUE = Probe.of(Probes_WideUInt32Arrow.CODEC, WideUInt32::new, WideUInt32::v);
    static final Probe<Float> HALF = Probe.of(Probes_HalfArrow.CODEC, Half::new, Half::v);
    static final Probe<Float> FLOAT = Probe.of(Probes_Float32Arrow.CODEC, Float32::new, Float32::v);
    static final Probe<Double> DOUBLE = Probe.of(Probes_Float64Arrow.CODEC, Float64::new, Float64::v);
    static final Probe<BigDecimal> MONEY = Probe.of(Probes_MoneyArrow.CODEC, Money::new, Money::v);
    static final Probe<BigInteger> BIG_INTEGER = Probe.of(Probes_WholeArrow.CODEC, Whole::new, Whole::v);
    static final Probe<String> STRING = Probe.of(Probes_TextArrow.CODEC, Text::new, Text::v);
    static final Probe<String> REQUIRED_STRING =
            Probe.of(Probes_RequiredTextArrow.CODEC, RequiredText::new, RequiredText::v);
    static final Probe<Optional<String>> OPTIONAL_STRING =
            Probe.of(Probes_MaybeTextArrow.CODEC, MaybeText::new, MaybeText::v);
    static final Probe<String> LARGE_STRING = Probe.of(Probes_LargeTextArrow.CODEC, LargeText::new, LargeText::v);
    static final Probe<String> VIEW_STRING = Probe.of(Probes_ViewTextArrow.CODEC, ViewText::new, ViewText::v);
    static final Probe<String> DICTIONARY_STRING =
            Probe.of(Probes_DictionaryTextArrow.CODEC, DictionaryText::new, DictionaryText::v);
    static final Probe<byte[]> BYTES = Probe.of(Probes_BytesArrow.CODEC, Bytes::new, Bytes::v);
    static final Probe<byte[]> TWO_BYTES = Probe.of(Probes_TwoBytesArrow.CODEC, TwoBytes::new, TwoBytes::v);
    static final Probe<Side> SIDE = Probe.of(Probes_SidedArrow.CODEC, Sided::new, Sided::v);
    static final Probe<UUID> ID = Probe.of(Probes_IdArrow.CODEC, Id::new, Id::v);
    static final Probe<LocalDate> DATE = Probe.of(Probes_DayArrow.CODEC, Day::new, Day::v);
    static final Probe<LocalTime> TIME = Probe.of(Probes_TimeOfDayArrow.CODEC, TimeOfDay::new, TimeOfDay::v);
    static final Probe<Instant> INSTANT = Probe.of(Probes_MomentArrow.CODEC, Moment::new, Moment::v);
    static final Probe<LocalDateTime> LOCAL = Probe.of(Probes_WallClockArrow.CODEC, WallClock::new, WallClock::v);
    static final Probe<ZonedDateTime> PARIS = Probe.of(Probes_ParisArrow.CODEC, Paris::new, Paris::v);
    static final Probe<OffsetDateTime> OFFSET = Probe.of(Probes_OffsetArrow.CODEC, Offset::new, Offset::v);
    static final Probe<Duration> DURATION = Probe.of(Probes_SpanArrow.CODEC, Span::new, Span::v);
    static final Probe<Period> PERIOD = Probe.of(Probes_TermArrow.CODEC, Term::new, Term::v);
    static final Probe<ArrowInterval> INTERVAL = Probe.of(Probes_IntervalArrow.CODEC, Interval::new, Interval::v);
    static final Probe<Void> VOID = Probe.of(Probes_NothingArrow.CODEC, Nothing::new, Nothing::v);
    static final Probe<int[]> INTS = Probe.of(Probes_IntsArrow.CODEC, Ints::new, Ints::v);
    static final Probe<boolean[]> FLAGS = Probe.of(Probes_FlagsArrow.CODEC, Flags::new, Flags::v);
    static final Probe<int[]> TRIPLE = Probe.of(Probes_TripleArrow.CODEC, Triple::new, Triple::v);
    static final Probe<int[][]> MATRIX = Probe.of(Probes_MatrixArrow.CODEC, Matrix::new, Matrix::v);
    static final Probe<int[][]> TENSOR = Probe.of(Probes_TensorArrow.CODEC, Tensor::new, Tensor::v);
    static final Probe<int[][][]> TENSOR_OF_LISTS =
            Probe.of(Probes_TensorOfListsArrow.CODEC, TensorOfLists::new, TensorOfLists::v);
    static final Probe<List<List<String>>> NESTED_TEXT =
            Probe.of(Probes_NestedTextArrow.CODEC, NestedText::new, NestedText::v);
    static final Probe<Set<String>> SET = Probe.of(Probes_DistinctArrow.CODEC, Distinct::new, Distinct::v);
    static final Probe<Map<String, Integer>> MAP = Probe.of(Probes_LookupArrow.CODEC, Lookup::new, Lookup::v);
    static final Probe<Point> POINT = Probe.of(Probes_LocatedArrow.CODEC, Located::new, Located::v);
    static final Probe<List<Point>> ROUTE = Probe.of(Probes_RouteArrow.CODEC, Route::new, Route::v);
    static final Probe<Shape> SHAPE = Probe.of(Probes_ShapedArrow.CODEC, Shaped::new, Shaped::v);

    private Probes() {}

    enum Side {
        BUY,
        SELL,
        SELL_SHORT
    }

    record Point(int x, String label) {}

    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Dot() implements Shape {}

    record Label(String text, int size) implements Shape {}

    record Pin(Point at) implements Shape {}

    @ArrowRecord
    record Bool(boolean v) {}

    @ArrowRecord
    record BoxedBool(@Nullable Boolean v) {}

    @ArrowRecord
    record Int8(byte v) {}

    @ArrowRecord
    record Char(char v) {}

    @ArrowRecord
    record Int32(int v) {}

    @ArrowRecord
    record Int64(long v) {}

    @ArrowRecord
    record BoxedInt64(@Nullable Long v) {}

    @ArrowRecord
    record MaybeInt(OptionalInt v) {}

    record UInt32(@ArrowColumn(kind = ArrowKind.UINT32) int v) {}

    record UInt64(@ArrowColumn(kind = ArrowKind.UINT64) long v) {}

    record WideUInt32(@ArrowColumn(kind = ArrowKind.UINT32) long v) {}

    record Half(@ArrowColumn(kind = ArrowKind.FLOAT16) float v) {}

    @ArrowRecord
    record Float32(float v) {}

    @ArrowRecord
    record Float64(double v) {}

    record Money(
            @ArrowColumn(precision = 6, scale = 2) @Nullable BigDecimal v) {}

    @ArrowRecord
    record Whole(BigInteger v) {}

    @ArrowRecord
    record Text(@Nullable String v) {}

    @ArrowRecord
    record RequiredText(String v) {}

    @ArrowRecord
    record MaybeText(Optional<String> v) {}

    record LargeText(
            @ArrowColumn(kind = ArrowKind.LARGE_UTF8) String v) {}

    record ViewText(@ArrowColumn(kind = ArrowKind.UTF8_VIEW) String v) {}

    record DictionaryText(@ArrowColumn(dictionary = true) String v) {}

    @ArrowRecord
    record Bytes(byte @Nullable [] v) {}

    record TwoBytes(@ArrowColumn(shape = 2) byte[] v) {}

    @ArrowRecord
    record Sided(@Nullable Side v) {}

    @ArrowRecord
    record Id(@Nullable UUID v) {}

    @ArrowRecord
    record Day(@Nullable LocalDate v) {}

    @ArrowRecord
    record TimeOfDay(LocalTime v) {}

    @ArrowRecord
    record Moment(@Nullable Instant v) {}

    @ArrowRecord
    record WallClock(LocalDateTime v) {}

    record Paris(@ArrowColumn(timezone = "Europe/Paris") ZonedDateTime v) {}

    record Offset(
            @ArrowColumn(timezone = "+02:00") @Nullable OffsetDateTime v) {}

    @ArrowRecord
    record Span(Duration v) {}

    @ArrowRecord
    record Term(@Nullable Period v) {}

    @ArrowRecord
    record Interval(ArrowInterval v) {}

    @ArrowRecord
    record Nothing(@Nullable Void v) {}

    @ArrowRecord
    record Ints(int @Nullable [] v) {}

    @ArrowRecord
    record Flags(boolean[] v) {}

    record Triple(@ArrowColumn(shape = 3) int @Nullable [] v) {}

    @ArrowRecord
    record Matrix(int[][] v) {}

    record Tensor(@ArrowColumn(shape = {2, 3}) int @Nullable [][] v) {}

    record TensorOfLists(@ArrowColumn(shape = {1, 2}) int[][][] v) {}

    @ArrowRecord
    record NestedText(@Nullable List<@Nullable List<@Nullable String>> v) {}

    @ArrowRecord
    record Distinct(Set<String> v) {}

    @ArrowRecord
    record Lookup(@Nullable Map<String, @Nullable Integer> v) {}

    @ArrowRecord
    record Located(@Nullable Point v) {}

    @ArrowRecord
    record Route(List<Point> v) {}

    @ArrowRecord
    record Shaped(@Nullable Shape v) {}
}

package dev.arrowsmith.robustness;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.Int64Rank2;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reads a few kilobytes or megabytes that stand for about 2^40 values, in a JVM that {@link LimitsTest} has capped. */
final class ValueLimits {
    private static final long HUGE = 1L << 40;
    private static final int MANY = 1 << 16;
    private static final int LONG_VALUE = 1 << 22;

    record Deep(@ArrowColumn List<List<List<List<Long>>>> lists) {}

    record Planes(@ArrowColumn long[][] planes) {}

    private ValueLimits() {}

    public static void main(String[] arguments) {
        rows();
        lists();
        bytes(/* capped= */ arguments[0].isEmpty());
        if (arguments[0].isEmpty()) {
            expansions();
        }
        whatNeedsNoCopy();
        Leaks.assertNone("At the end");
        System.out.println("All held");
    }

    private static void rows() {
        for (long rows : new long[] {Integer.MAX_VALUE - 7, HUGE}) {
            for (RawArray numbers : List.of(RawArrays.nulls(rows), run(RawArrays.numbers("l", 7), rows))) {
                assertRefused(batch("number", numbers), SampleArrow::importRows);
                assertRefused(batch("number", numbers), Sample_TableArrow::importTable);
                assertRefused(batch("number", numbers), data -> view(data, columns -> columns.number()));
                assertRefused(batch("number", numbers), data -> view(data, columns -> columns.flag()));
            }
            assertRefused(run(RawArrays.utf8("a"), rows), StringColumn::importColumn);
            assertRefused(batch("text", RawArrays.nulls(rows)), data -> view(data, columns -> columns.text()));
            assertRefused(
                    RawArray.of("+w:0", rows, RawBuffer.NULL).children(RawArrays.numbers("l")),
                    Int64Rank2::importArray);
        }
    }

    /** Few enough rows for a Java array, but too many for the limit on expansion, which is the heap's size. */
    private static void expansions() {
        for (long rows : new long[] {20_000_000, 2_000_000_000}) {
            RawArray nulls = RawArrays.nulls(rows);
            RawArray sevens = run(RawArrays.numbers("l", 7), rows);
            assertTooLarge(batch("number", nulls), data -> view(data, columns -> columns.number()));
            assertTooLarge(batch("number", sevens), data -> view(data, columns -> columns.number()));
            assertTooLarge(batch("text", nulls), data -> view(data, columns -> columns.text()));
            assertTooLarge(
                    batch("longs", run(RawArrays.list("+l", sevens, 0, 1), rows)),
                    data -> view(data, columns -> columns.longs().elements()));
            assertTooLarge(run(RawArrays.utf8("a"), rows), StringColumn::importColumn);
        }
        RawArray repeated = RawArrays.dictionary(RawArrays.utf8("a".repeat(2000)), zeros());
        assertTooLarge(repeated, StringColumn::importColumn);
        assertTooLarge(
                batch("longs", overlapping(MANY, RawArrays.numbers("l", Arrays.copyOf(zeros(), 300)))),
                data -> view(data, columns -> columns.longs().elements()));

        // One null struct makes the others need a bitmap.
        RawArray oneNull = RawArrays.struct(RawArrays.nulls(1)).validity("0");
        assertTooLarge(
                batch("inner", RawArrays.struct(RawArrays.nulls(1_000_000_000))),
                data -> ArrowStream.of(data, batch("inner", oneNull).toData()).readAll());
    }

    private static void assertTooLarge(RawArray array, Consumer<ArrowData> read) {
        ArrowData data = array.toData();
        Cost cost = Cost.of(() -> assertThatThrownBy(() -> read.accept(data))
                .as("%s", array)
                .hasMessageContaining("arrowsmith.memory.expansion")
                .isInstanceOfSatisfying(
                        ArrowException.class, e -> assertThat(e.code()).isEqualTo(Code.ALLOC)));
        assertThat(cost.cpu()).as("time for %s", array).isLessThan(Duration.ofSeconds(1));
    }

    private static void lists() {
        RawArray sevens = run(RawArrays.numbers("l", 7), HUGE);
        for (RawArray longs : List.of(
                RawArrays.list("+L", sevens, 0, HUGE),
                RawArrays.fixedList(1 << 30, sevens),
                overlapping(MANY, run(RawArrays.numbers("l", 7), 1 << 24)),
                run(RawArrays.list("+l", sevens, 0, 1 << 24), MANY),
                RawArrays.dictionary(RawArrays.list("+l", sevens, 0, 1 << 24), zeros()))) {
            assertRefused(batch("longs", longs), SampleArrow::importRows);
            assertRefused(batch("longs", longs), Sample_TableArrow::importTable);
        }
        RawArray oneList = batch("nested", RawArrays.list("+L", RawArrays.nulls(HUGE), 0, HUGE));
        assertRefused(oneList, data -> view(data, columns -> columns.nested().get(0)));
        assertRefused(
                oneList, data -> SampleArrow.importStream(ArrowStream.of(data)).forEach(Objects::requireNonNull));

        // The innermost lists are empty, so no level shows the size by itself.
        RawArray deep = overlapping(1024, RawArrays.numbers("l"));
        for (int level = 0; level < 3; level++) {
            deep = overlapping(1024, deep);
        }
        assertRefused(batch("lists", deep), ValueLimits_DeepArrow::importRows);

        RawArray flatPlanes = RawArray.of("+w:0", 1 << 20, RawBuffer.NULL)
                .children(RawArrays.numbers("l"))
                .extension("arrow.fixed_shape_tensor", "{\"shape\":[65536,0]}");
        assertRefused(batch("planes", flatPlanes), ValueLimits_PlanesArrow::importRows);
    }

    private static void bytes(boolean capped) {
        RawArray value = RawArrays.binary("z", new byte[LONG_VALUE]);
        assertRefused(batch("bytes", run(value, MANY)), SampleArrow::importRows);
        assertRefused(batch("bytes", RawArrays.dictionary(value, zeros())), SampleArrow::importRows);
        assertRefused(batch("text", sameText()), SampleArrow::importRows);
        assertRefused(
                batch("nested", overlapping(MANY, overlapping(1, RawArrays.binary("u", new byte[LONG_VALUE])))),
                SampleArrow::importRows);
        if (capped) {
            assertRefused(sameText(), StringColumn::importColumn);
            plainBytes();
        }
    }

    /** 800 MB that the producer really holds. */
    private static void plainBytes() {
        int rows = 800;
        RawBuffer offsets = RawBuffer.int32(
                LongStream.rangeClosed(0, rows).map(row -> row * 1_000_000).toArray());
        RawBuffer data =
                RawBuffer.address(Arena.global().allocate(rows * 1_000_000L).address());
        for (String validity : List.of("1".repeat(rows), "0" + "1".repeat(rows - 1))) {
            RawArray text =
                    RawArray.of("u", rows, RawBuffer.NULL, offsets, data).validity(validity);
            assertRefused(batch("text", text), SampleArrow::importRows);
            assertRefused(batch("text", text), Sample_TableArrow::importTable);
            assertRefused(batch("bytes", text.copy().format("z")), SampleArrow::importRows);
            assertRefused(
                    batch("nested", RawArrays.list("+l", RawArrays.list("+l", text, 0, rows), 0, 1)),
                    SampleArrow::importRows);
        }
        assertRefused(batch("bytes", RawArray.of("w:1000000", rows, RawBuffer.NULL, data)), SampleArrow::importRows);
        RawArray two = RawArray.of("z", 2, RawBuffer.NULL, offsets, data).offset(rows - 2);
        assertThat(SampleArrow.importRows(batch("bytes", two).toData())).hasSize(2);
    }

    private static void whatNeedsNoCopy() {
        try (ArrowData runs =
                        batch("number", run(RawArrays.numbers("l", 7), HUGE)).toData();
                ArrowData joined = ArrowStream.of(runs.slice(0, HUGE), runs.slice(1, HUGE - 1))
                        .readAll()) {
            joined.validate();
            assertThat(joined.toString()).contains(2 * HUGE - 1 + " rows");
            assertThat(SampleArrow.importRows(joined.slice(HUGE, 2)))
                    .extracting(Sample::number)
                    .containsExactly(7L, 7L);
            try (SampleArrow.View view = SampleArrow.view(runs)) {
                assertThat(view.row(HUGE - 1).number()).isEqualTo(7);
            }
        }
        try (ArrowData text = sameText().toData();
                ArrowData joined =
                        ArrowStream.of(text.slice(0, MANY), text.slice(0, MANY)).readAll();
                StringColumn last = StringColumn.importColumn(joined.slice(2 * MANY - 1, 1))) {
            assertThat(last.byteLength(0)).isEqualTo(LONG_VALUE);
            assertThat(ArrowMemory.liveBytes()).isLessThan(4 * LONG_VALUE);
        }
    }

    /** Views that all point at one long value. */
    private static RawArray sameText() {
        ByteBuffer views = ByteBuffer.allocate(16 * MANY).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, MANY).forEach(row -> views.putInt(16 * row, LONG_VALUE));
        return RawArray.of(
                "vu",
                MANY,
                RawBuffer.NULL,
                RawBuffer.of(views.array()),
                RawBuffer.of(new byte[LONG_VALUE]),
                RawBuffer.int64(LONG_VALUE));
    }

    /** Lists that each hold the whole child. */
    private static RawArray overlapping(int rows, RawArray child) {
        RawBuffer sizes =
                RawBuffer.int32(LongStream.generate(child::length).limit(rows).toArray());
        return RawArray.of("+vl", rows, RawBuffer.NULL, RawBuffer.of(new byte[4 * rows]), sizes)
                .children(child);
    }

    private static RawArray run(RawArray value, long rows) {
        return RawArray.of("+r", rows).children(RawArrays.numbers("l", rows), value);
    }

    private static Number[] zeros() {
        return Collections.nCopies(MANY, 0).toArray(Number[]::new);
    }

    private static RawArray batch(String name, RawArray column) {
        return RawArrays.struct(column.name(name));
    }

    private static void view(ArrowData data, Consumer<SampleArrow.Columns> read) {
        try (SampleArrow.View view = SampleArrow.view(data)) {
            read.accept(view.columns());
        }
    }

    private static void assertRefused(RawArray array, Consumer<ArrowData> read) {
        ArrowData data = array.toData();
        ArrowMemory.trim();
        Cost cost = Cost.of(() -> assertFails(Code.ALLOC, () -> read.accept(data)));
        assertThat(cost.heapBytes()).as("heap for %s", array).isLessThan(32 << 20);
        assertThat(ArrowMemory.cachedBytes()).as("native memory for %s", array).isLessThan(1 << 20);
        assertThat(cost.cpu()).as("time for %s", array).isLessThan(Duration.ofSeconds(5));
    }
}

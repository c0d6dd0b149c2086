package dev.arrowsmith.peers;

import static dev.arrowsmith.ArrowUnit.MICROS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.array.Int32Rank1;
import dev.arrowsmith.array.Int32Rank3;
import dev.arrowsmith.array.Int64Rank1;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The ways down a view, over pyarrow's arrays. */
@Tag("peers")
@NullMarked
class NestedViewTest {
    enum Status {
        OPEN,
        CLOSED,
        WAITING_FOR_THE_CUSTOMER
    }

    record Place(
            @Nullable Integer floor,
            @Nullable String name,
            Optional<Status> status,
            @ArrowColumn(unit = MICROS) @Nullable Instant at,
            @Nullable Boolean open,
            @Nullable List<@Nullable Integer> codes,
            @ArrowColumn(optional = true) @Nullable List<Long> absent) {}

    record Trip(
            Optional<Place> home,
            @Nullable List<@Nullable Place> stops,
            @Nullable List<@Nullable List<@Nullable Integer>> grid,
            @Nullable String @Nullable [] tags,
            @Nullable List<@Nullable Status> states,
            @ArrowColumn(shape = 3) float @Nullable [] vector,
            @ArrowColumn(shape = {2, 3}) int @Nullable [][] matrix,
            @Nullable LocalDate day,
            @ArrowColumn(unit = MICROS) @Nullable LocalTime start,
            @ArrowColumn(unit = MICROS) @Nullable Duration span,
            @ArrowColumn(optional = true) @Nullable Place absent) {}

    record Image(@ArrowColumn(shape = {2, 3}) int[][] pixels) {}

    @ArrowRecord
    record Ragged(List<List<Integer>> pixels) {}

    record Vector(@ArrowColumn(shape = 2) float[] values) {}

    record Span(@ArrowColumn(unit = MICROS) List<Duration> spans) {}

    private static Python python() throws IOException {
        Python python = new Python();
        try (InputStream script = NestedViewTest.class.getResourceAsStream("layouts.py")) {
            python.run(new String(script.readAllBytes(), UTF_8));
        }
        return python;
    }

    @Test
    void everyLayoutShowsThePeersValues() throws IOException {
        try (Python python = python()) {
            for (int seed = 0; seed < 150; seed++) {
                python.run("batch, expected = trips(%d, %d)".formatted(seed, seed % 20));
                try (var view = NestedViewTest_TripArrow.view(python.data("batch"))) {
                    assertThat(each(0, view.length(), i -> trip(view.columns(), i))
                                    .toString())
                            .as("seed %d", seed)
                            .isEqualTo(python.eval("expected"));
                    var absent = view.columns().absent().columns();
                    assertThat(absent.floor().nullCount()).isEqualTo(view.length());
                    assertThat(absent.codes().elements().length()).isZero();
                    for (long i = 0; i < view.length(); i++) {
                        assertThat(view.columns().home().get(i))
                                .isEqualTo(view.row(i).home());
                    }
                }
            }
        }
    }

    private static List<?> trip(NestedViewTest_TripArrow.Columns trip, long i) {
        var rows = trip.grid().elements();
        var states = trip.states().elements();
        Float32Rank2 vector = trip.vector().tensor();
        Int32Rank3 matrix = trip.matrix().tensor();
        assertThat(vector.isNull(i, 2)).isEqualTo(trip.vector().isNull(i));
        assertThat(matrix.isNull(i, 1, 0)).isEqualTo(trip.matrix().isNull(i));
        return Arrays.asList(
                place(trip.home(), i),
                list(trip.stops(), i, k -> place(trip.stops().elements(), k)),
                list(trip.grid(), i, k -> list(rows, k, m -> number(rows.elements(), m))),
                list(trip.tags(), i, k -> trip.tags().elements().getOrDefault(k, null)),
                list(trip.states(), i, k -> states.isNull(k) ? null : states.get(k)),
                vector.isNull(i, 0) ? null : each(0, 3, j -> (int) vector.get(i, j)),
                matrix.isNull(i, 0, 0) ? null : each(0, 2, j -> each(0, 3, k -> matrix.get(i, j, k))),
                ticks(trip.day(), i),
                ticks(trip.start(), i),
                ticks(trip.span(), i));
    }

    private static @Nullable List<?> place(
            ColumnView.OfRecord<?, NestedViewTest_TripArrow.PlaceColumns> places, long i) {
        var place = places.columns();
        assertThat(place.absent().isNull(i)).isTrue();
        List<?> values = Arrays.asList(
                number(place.floor(), i),
                place.name().getOrDefault(i, null),
                place.status().get(i).orElse(null),
                ticks(place.at(), i),
                place.open().isNull(i) ? null : place.open().get(i),
                list(place.codes(), i, k -> number(place.codes().elements(), k)));
        if (places.isNull(i)) {
            assertThat(values).containsOnlyNulls();
            return null;
        }
        return values;
    }

    private static @Nullable List<?> list(ColumnView.OfList<?, ?> lists, long i, LongFunction<?> element) {
        assertThat(lists.start(i)).isEqualTo(i == 0 ? 0 : lists.end(i - 1));
        if (lists.isNull(i)) {
            assertThat(lists.end(i)).isEqualTo(lists.start(i));
            return null;
        }
        return each(lists.start(i), lists.end(i), element);
    }

    private static @Nullable Integer number(Int32Rank1 numbers, long i) {
        return numbers.isNull(i) ? null : numbers.get(i);
    }

    private static @Nullable Long ticks(ColumnView.OfTime<?> times, long i) {
        return times.ticks().isNull(i) ? null : times.ticks().get(i);
    }

    private static List<?> each(long from, long to, LongFunction<?> value) {
        return LongStream.range(from, to).mapToObj(value).toList();
    }

    /** The first use of each column counts, so any conversion does too. */
    @Test
    void theHeapThatAScanTakesDoesNotGrowWithItsRows() throws IOException {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Python python = python()) {
            for (int seed = 0; seed < 5; seed++) {
                python.run("batch, _ = trips(%d, 4000)".formatted(seed));
                long[] bytes = new long[3];
                long[] rows = {4000, 1000, 4000};
                for (int run = 0; run < rows.length; run++) {
                    try (var view = NestedViewTest_TripArrow.view(python.data("batch.slice(0, " + rows[run] + ")"))) {
                        long before = threads.getCurrentThreadAllocatedBytes();
                        long sum = scan(view.columns(), view.length());
                        bytes[run] = threads.getCurrentThreadAllocatedBytes() - before;
                        assertThat(sum).isNotZero();
                    }
                }
                // Conversions take a few small objects for each block. One object for each row would be 48,000 bytes.
                assertThat(bytes[2] - bytes[1]).as("seed %d", seed).isLessThan(12_000);
            }
        }
    }

    private static long scan(NestedViewTest_TripArrow.Columns trip, long rows) {
        long sum = 0;
        for (long i = 0; i < rows; i++) {
            for (long k = trip.stops().start(i); k < trip.stops().end(i); k++) {
                var stop = trip.stops().elements().columns();
                sum += stop.floor().isNull(k) ? 0 : stop.floor().get(k);
                sum += stop.status().get(k).isPresent() ? 1 : 0;
                sum += stop.at().isNull(k) ? 0 : stop.at().ticks().get(k);
            }
            sum += trip.vector().isNull(i) ? 0 : (long) trip.vector().tensor().get(i, 1);
            sum += trip.matrix().isNull(i) ? 0 : trip.matrix().tensor().get(i, 1, 2);
            sum += trip.day().isNull(i) ? 0 : trip.day().ticks().get(i);
        }
        return sum;
    }

    @Test
    void aTensorIsReadInItsLogicalOrderAndInPlaceWhereItCanBe() {
        try (Python python = new Python()) {
            python.run("""
                    def image(shape, permutation):
                        storage = pa.FixedSizeListArray.from_arrays(pa.array(range(18), pa.int32()), 6)
                        kind = pa.fixed_shape_tensor(pa.int32(), shape, permutation=permutation)
                        return pa.record_batch({'pixels': pa.ExtensionArray.from_storage(kind, storage)}).slice(1)
                    plain, permuted = image([2, 3], None), image([3, 2], [1, 0])
                    """);
            for (String batch : List.of("plain", "permuted")) {
                String expected = python.eval(batch + "[0].to_numpy_ndarray().tolist()");
                try (var image = NestedViewTest_ImageArrow.view(python.data(batch));
                        var ragged = NestedViewTest_RaggedArrow.view(python.data(batch))) {
                    var pixels = image.columns().pixels();
                    Int32Rank3 tensor = pixels.tensor();
                    assertThat(tensor.shape()).containsExactly(2, 2, 3);
                    assertThat(tensor.isRowMajor()).isTrue();
                    assertThat(each(0, 2, i -> each(0, 2, j -> each(0, 3, k -> tensor.get(i, j, k)))))
                            .hasToString(expected);
                    assertThat(each(
                                    0,
                                    2,
                                    i -> list(
                                            pixels,
                                            i,
                                            k -> Arrays.toString(
                                                    pixels.elements().get(k)))))
                            .hasToString(expected);
                    var rows = ragged.columns().pixels().elements();
                    assertThat(each(
                                    0,
                                    2,
                                    i -> list(ragged.columns().pixels(), i, k -> list(rows, k, rows.elements()::get))))
                            .hasToString(expected);
                    assertThat(python.eval(batch + "[0].storage.values.buffers()[1].address + 24 == "
                                    + tensor.segment().address()))
                            .isEqualTo(batch.equals("plain") ? "True" : "False");
                }
            }
        }
    }

    @Test
    void aFaultNamesItsColumnAndRow() {
        try (Python python = new Python()) {
            python.run("""
                    def spans(unit, *rows):
                        return pa.record_batch({'spans': pa.array([[1], *rows], pa.list_(pa.duration(unit)))}).slice(1)
                    """);
            try (var view = NestedViewTest_SpanArrow.view(python.data("spans('ns', [1000], [2000, 2001])"))) {
                assertFault(view.columns().spans().elements()::ticks, Code.VALUE, "spans[1]", 1);
                assertThat(view.columns().spans().elements().get(2)).isEqualTo(Duration.ofNanos(2001));
            }
            try (var view = NestedViewTest_SpanArrow.view(python.data("spans('s', [], [], [2 ** 60])"))) {
                assertFault(view.columns().spans().elements()::ticks, Code.VALUE, "spans[0]", 2);
            }
            try (var view = NestedViewTest_SpanArrow.view(python.data("spans('us', [1, 2], None, [3, None])"))) {
                var spans = view.columns().spans();
                assertFault(() -> spans.start(1), Code.NULL, "spans", 1);
                assertFault(() -> spans.elements().ticks().get(3), Code.NULL, "spans[1]", 2);
                assertFault(() -> spans.elements().get(3), Code.NULL, "spans[1]", 2);
            }
            try (var view =
                    NestedViewTest_VectorArrow.view(python.data("pa.record_batch({'values': [[1.0, 2.0], [3.0]]})"))) {
                assertFault(view.columns().values()::tensor, Code.SHAPE, "values", 1);
                assertThat(view.columns().values().get(0)).containsExactly(1, 2);
            }
            try (var view =
                    NestedViewTest_VectorArrow.view(python.data("pa.record_batch({'values': [[1.0, 2.0], None]})"))) {
                assertFault(() -> view.columns().values().tensor().get(1, 1), Code.NULL, "values", 1);
            }
        }
    }

    @Test
    void anOffsetOutOfOrderNamesItsRow() {
        try (Python python = new Python()) {
            python.run("""
                    import numpy as np
                    offsets = np.array([0, 1, 2, 3], np.int32)
                    spans = pa.ListArray.from_arrays(offsets, pa.array([1, 2, 3], pa.duration('us')))
                    batch = pa.record_batch({'spans': spans})
                    offsets[2] = 0
                    """);
            try (var view = NestedViewTest_SpanArrow.view(python.data("batch"))) {
                assertFault(view.columns().spans()::elements, Code.OFFSET, "spans", 1);
            }
        }
    }

    @Test
    void anIntervalHasTicksIfItHasNoMonths() {
        try (Python python = new Python()) {
            String spans =
                    "pa.record_batch({'spans': pa.array([[(0, 1, 5000), %s]], pa.list_(pa.month_day_nano_interval()))})";
            try (var view = NestedViewTest_SpanArrow.view(python.data(spans.formatted("(0, 0, -1000)")))) {
                assertThat(view.columns().spans().elements().ticks().toArray()).containsExactly(86_400_000_005L, -1);
            }
            for (String inexact : List.of("(1, 0, 0)", "(0, 0, 1)", "(0, 2 ** 30, 0)")) {
                try (var view = NestedViewTest_SpanArrow.view(python.data(spans.formatted(inexact)))) {
                    assertFault(view.columns().spans().elements()::ticks, Code.VALUE, "spans[1]", 0);
                }
            }
        }
    }

    @Test
    void theViewAloneClosesWhatItLends() throws IOException {
        try (Python python = python()) {
            var view = NestedViewTest_TripArrow.sharedView(python.data("trips(1, 5)[0]"));
            var stops = view.columns().stops();
            Float32Rank2 vector = view.columns().vector().tensor();
            Int64Rank1 days = view.columns().day().ticks();
            StringColumnView tags = view.columns().tags().elements();
            var status = view.columns().home().columns().status();
            vector.close();
            days.close();
            assertThat(vector.shape()).containsExactly(5, 3);
            view.close();
            for (ThrowingCallable read : List.<ThrowingCallable>of(
                    () -> stops.start(0),
                    stops::elements,
                    () -> vector.isNull(0, 0),
                    days::toArray,
                    tags::size,
                    () -> status.get(0))) {
                assertThatThrownBy(read)
                        .isInstanceOfSatisfying(
                                ArrowException.class, e -> assertThat(e.code()).isEqualTo(Code.STATE));
            }
        }
    }

    private static void assertFault(ThrowingCallable read, Code code, String column, long row) {
        assertThatThrownBy(read).isInstanceOfSatisfying(ArrowException.class, e -> {
            assertThat(e.code()).isEqualTo(code);
            assertThat(e.column()).contains(column);
            assertThat(e.row()).hasValue(row);
        });
    }
}

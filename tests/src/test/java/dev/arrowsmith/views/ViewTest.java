package dev.arrowsmith.views;

import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.nulls;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.text;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ColumnView;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.kit.Probes_Int64Arrow;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.ReleasedOnce;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@NullMarked
@ExtendWith(ReleasedOnce.class)
class ViewTest {
    record Tick(
            long id,
            @Nullable Double price,
            @Nullable String symbol,
            Optional<Side> side,
            @Nullable List<Point> route,
            @ArrowColumn(optional = true) @Nullable Integer absent) {}

    private final RawArray route = list(
                    "+l", struct(numbers("i", 4).name("x"), utf8("p").name("label")), 0, 0, 1, 1)
            .validity("110");

    @Test
    void columnsInTheDeclaredFormatAreReadInPlace() {
        ArrowData data = batch(numbers("l", 0, 1, 2), numbers("g", 0, 1.5, null), utf8("-", "a", null));
        long ids = RawReader.of(data).child("id").bufferAddress(1);
        try (ViewTest_TickArrow.View view = ViewTest_TickArrow.view(data)) {
            long live = ArrowMemory.liveBytes();
            assertContents(view);
            assertThat(view.columns().id().segment().address()).isEqualTo(ids + Long.BYTES);
            assertThat(view.columns().id().segment().isReadOnly()).isTrue();
            assertThat(ArrowMemory.liveBytes()).isEqualTo(live);
        }
    }

    @Test
    void otherFormatsAreConverted() {
        RawArray symbols = dictionary(text("vu", null, "a"), 0, 1, 0);
        try (ViewTest_TickArrow.View view = ViewTest_TickArrow.view(
                batch(runs(numbers("C", 1, 2), 2, 3), numbers("d:3,1", 0, 15, null), symbols))) {
            assertContents(view);
            assertThat(view.columns().id().segment().toArray(JAVA_LONG)).containsExactly(1, 2);
            assertThat(view.columns().absent().validity()).containsExactly(false, false);
        }
    }

    @Test
    void aColumnThatCannotBeConvertedFailsAlone() {
        try (ViewTest_TickArrow.View view =
                ViewTest_TickArrow.view(batch(numbers("g", 0, 1, 2.5), numbers("g", 0, 1, 2), nulls(3)))) {
            assertFails(Code.VALUE, () -> view.columns().id(), "Column 'id', row 1");
            assertThat(view.columns().price().toArray()).containsExactly(1, 2);
        }
    }

    @Test
    void theViewOwnsItsColumns() {
        ViewTest_TickArrow.View view =
                ViewTest_TickArrow.view(batch(numbers("l", 0, 1, 2), numbers("f", 0, 1, 2), utf8("", "", "")));
        Int64Rank1 ids = view.columns().id();
        MemorySegment converted = view.columns().price().segment();
        StringColumnView symbols = view.columns().symbol();
        ColumnView<Optional<Side>> sides = view.columns().side();
        ids.close();
        assertThat(ids.get(0)).isOne();

        view.close();
        view.close();
        List<Runnable> calls =
                List.of(view::length, () -> view.row(0), () -> ids.get(0), () -> symbols.get(0), () -> sides.isNull(0));
        calls.forEach(call -> assertFails(Code.STATE, call::run, "closed"));
        assertThatThrownBy(() -> converted.get(JAVA_DOUBLE, 0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void onlyASharedViewMayBeUsedByAnotherThread() {
        try (Probes_Int64Arrow.View view = Probes_Int64Arrow.view(LONG.write(List.of(7L)))) {
            assertThatThrownBy(CompletableFuture.supplyAsync(() -> view.row(0))::join)
                    .hasCauseInstanceOf(WrongThreadException.class);
        }
        Probes_Int64Arrow.View shared = Probes_Int64Arrow.sharedView(LONG.write(List.of(7L)));
        assertThat(CompletableFuture.supplyAsync(() -> shared.columns().v().get(0))
                        .join())
                .isEqualTo(7);
        CompletableFuture.runAsync(shared::close).join();
    }

    private static void assertContents(ViewTest_TickArrow.View view) {
        assertThat(view.length()).isEqualTo(2);
        assertThat(view.row(0))
                .isEqualTo(new Tick(1, 1.5, "a", Optional.of(Side.BUY), List.of(new Point(4, "p")), null));
        assertThat(view.row(1)).isEqualTo(new Tick(2, null, null, Optional.empty(), null, null));
        assertThat(view.columns().id().toArray()).containsExactly(1, 2);
        assertThat(view.columns().price().toArray(-1)).containsExactly(1.5, -1);
        assertThat(view.columns().symbol().get(0)).isEqualTo("a");
        assertThat(view.columns().symbol().isNull(1)).isTrue();
        assertThat(view.columns().side().get(1)).isEmpty();
        assertThat(view.columns().route().length()).isEqualTo(2);
        assertThat(view.columns().route().get(0)).containsExactly(new Point(4, "p"));
        assertFails(Code.NULL, () -> view.columns().route().get(1), "Column 'route', row 1");
        assertFails(Code.NULL, () -> view.columns().symbol().get(1), "Column 'symbol', row 1");
        assertFails(Code.NULL, () -> view.columns().price().get(1), "Column 'price', row 1");
        assertThatThrownBy(() -> view.row(2)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> view.columns().route().get(-1)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private ArrowData batch(RawArray id, RawArray price, RawArray symbol) {
        return struct(
                        id.name("id"),
                        price.name("price"),
                        symbol.name("symbol"),
                        utf8("SELL", "BUY", null).name("side"),
                        route.name("route"))
                .slice(1, 2)
                .toData();
    }
}

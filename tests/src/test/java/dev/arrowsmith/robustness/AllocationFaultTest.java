package dev.arrowsmith.robustness;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.BoolRank1;
import dev.arrowsmith.array.BoolRank3;
import dev.arrowsmith.array.Float64Rank1;
import dev.arrowsmith.array.Int32Rank2;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int64Rank2;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Fails the nth native allocation for every n. That failure comes out, and nothing leaks. */
class AllocationFaultTest {
    private static final List<Order> ORDERS = Order.samples(300);
    private static final List<Tick> TICKS = Tick.samples(300);

    @ArrowTable
    record Table(
            long[] id,
            String[] symbol,
            @ArrowColumn(optional = true) Double[] absent) {}

    @AfterEach
    void removeFault() {
        Allocator.beforeEachAllocation(null);
    }

    @Test
    void batches() {
        failEach(() ->
                assertThat(OrderArrow.importRows(OrderArrow.export(ORDERS))).isEqualTo(ORDERS));
        failEach(() ->
                assertThat(TickArrow.importRows(Tick.foreign(300).toData())).isEqualTo(TICKS));
        failEach(() -> AllocationFaultTest_TableArrow.export(AllocationFaultTest_TableArrow.importTable(
                        Tick.foreign(300).toData()))
                .close());
    }

    @Test
    void streams() {
        failEach(() -> assertThat(OrderArrow.importStream(OrderArrow.exportStream(ORDERS, 200))
                        .toList())
                .isEqualTo(ORDERS));
        failEach(() -> assertThat(OrderArrow.importRows(
                        OrderArrow.exportStream(ORDERS, 200).readAll()))
                .isEqualTo(ORDERS));
        failEach(() ->
                assertThat(TickArrow.importStream(foreignStream()).count()).isEqualTo(600));
        failEach(() -> foreignStream().readAll().close());
        failEach(() -> {
            try (ArrowStream foreign = foreignStream();
                    ArrowStream taken = ArrowStream.take(foreign.address());
                    ArrowData first = taken.next()) {
                ArrowStream.of(first, taken.next()).readAll().close();
            }
        });
    }

    @Test
    void upcalls() {
        failEach(() -> {
            try (ArrowStream stream = TickArrow.exportStream(TICKS);
                    ArrowData batch = ArrowData.allocate()) {
                if (Abi.getSchema(stream.address(), batch.schemaAddress()) == 0
                        && Abi.getNext(stream.address(), batch.arrayAddress()) == 0) {
                    assertThat(TickArrow.importRows(batch)).isEqualTo(TICKS);
                } else {
                    assertThat(Abi.getLastError(stream.address())).contains("injected");
                }
            }
        });
    }

    @Test
    void slicesColumnsAndMoves() {
        failEach(() -> {
            try (ArrowData parent = Tick.foreign(3).validity("101").toData();
                    ArrowData slice = parent.slice(1, 2);
                    ArrowData ids = slice.child("id");
                    ArrowData batch = ArrowData.batch(List.of("a", "b"), ids, slice.child("symbol"));
                    ArrowData moved = ArrowData.take(batch.schemaAddress(), batch.arrayAddress());
                    ArrowData retyped = ArrowData.take(moved.field(), moved.arrayAddress())) {
                assertThat(retyped.toString()).contains("null  | null", "2     | s2");
            }
        });
    }

    @Test
    void wrappedMemoryIsReleasedOnlyIfItWasWrapped() {
        MemorySegment values = Arena.ofAuto().allocate(32, 8);
        AtomicInteger wrapped = new AtomicInteger();
        failEach(() -> {
            try (ArrowData _ = Int64Rank2.wrapTensor(values, 2, 2, wrapped::decrementAndGet)) {
                assertThat(wrapped.incrementAndGet()).isOne();
            }
        });
        assertThat(wrapped).hasValue(0);
    }

    @Test
    void aFailedSliceOrColumnLeavesItsParentAsItWas() {
        failEach(() -> {
            try (ArrowData parent = Tick.foreign(3).toData()) {
                String before = parent.toString();
                try (ArrowData ids = parent.child("id");
                        ArrowData slice = parent.slice(1, 1)) {
                    assertThat(ids.length() + slice.length()).isEqualTo(4);
                } finally {
                    assertThat(parent).hasToString(before);
                }
            }
        });
    }

    @Test
    void viewsThatConvert() {
        failEach(() -> {
            RawArray ids =
                    RawArrays.runs(RawArrays.numbers("i", 7, null), 500, 900).name("id");
            try (TickArrow.View view = TickArrow.sharedView(
                    RawArrays.struct(ids, RawArrays.nulls(900).name("symbol")).toData())) {
                assertThat(view.columns().id().get(499)).isEqualTo(7);
            }
        });
        failEach(() -> {
            try (BoolRank1 bits =
                    BoolRank1.view(RawArrays.booleans(false, true).slice(1, 1).toData())) {
                assertThat(bits.segment().get(JAVA_BYTE, 0)).isOne();
            }
        });
    }

    @Test
    void rankClasses() {
        failEach(() -> Float64Rank1.export(new double[9000], new boolean[9000]).close());
        failEach(() -> Int32Rank2.importArray(Int32Rank2.export(new int[40][40])));
        failEach(() -> BoolRank3.importArray(BoolRank3.exportTensor(new boolean[30][30][30])));
        failEach(() -> {
            try (Int64Rank1.Writer writer = Int64Rank1.writer(9000)) {
                writer.setNull(5);
                writer.export().close();
            }
        });
    }

    @Test
    void aWriterTakesTheRowAgainAfterAFailure() {
        Throwable fault = new ArrowException(Code.ALLOC, "injected");
        boolean reached = true;
        for (int nth = 0; reached; nth++) {
            try (OrderArrow.Writer writer = OrderArrow.writer()) {
                AtomicInteger allocations = failAt(nth, fault);
                for (Order order : ORDERS) {
                    Throwable thrown = catchThrowable(() -> writer.add(order));
                    if (thrown != null) {
                        assertThat(thrown).isSameAs(fault);
                        writer.add(order);
                    }
                }
                reached = allocations.get() > nth;
                removeFault();
                assertThat(OrderArrow.importRows(writer.export()))
                        .as("allocation %d", nth)
                        .isEqualTo(ORDERS);
            }
        }
    }

    @Test
    void aStringColumnStaysAsItWas() {
        List<String> rows = List.of(" a ", "größe", "c".repeat(500));
        List<Consumer<StringColumn>> changes = List.of(
                column -> column.append("d".repeat(5000)),
                column -> column.appendNulls(500),
                column -> column.appendAll(ORDERS.stream().map(Order::symbol).toList()),
                column -> column.appendAll(RawArrays.dictionary(RawArrays.text("vu", "e".repeat(900)), 0, null, 0)
                        .toData()),
                column -> column.appendAll(column.export()),
                column -> column.appendColumn(column),
                column -> column.set(1, "f".repeat(5000)),
                column -> column.setNull(0),
                column -> column.gather(new long[] {2, 2, 0}),
                column -> column.reindex(new long[] {2, 1, 0}),
                column -> column.retain(new boolean[] {true, false, true}),
                column -> column.reserve(9000, 9000),
                column -> column.filter(row -> row > 0).close(),
                column -> column.copy().close(),
                column -> column.remove(1),
                StringColumn::stripAll,
                StringColumn::shrinkToFit,
                StringColumn::clear);
        for (Consumer<StringColumn> change : changes) {
            failEach(() -> change(rows, change, /* exported= */ false));
            failEach(() -> change(rows, change, /* exported= */ true));
        }
    }

    private static void change(List<String> rows, Consumer<StringColumn> change, boolean exported) {
        try (StringColumn column = StringColumn.of(rows);
                ArrowData export = exported ? column.export() : null) {
            try {
                change.accept(column);
            } catch (ArrowException | OutOfMemoryError e) {
                assertThat(column.asList()).isEqualTo(rows);
                throw e;
            } finally {
                column.validate();
                assertThat(exported ? ModelReader.values(Trial.node(export)) : rows)
                        .isEqualTo(rows);
            }
        }
    }

    private static ArrowStream foreignStream() {
        return RawStream.of(Tick.foreign(300), Tick.foreign(300)).toStream();
    }

    private void failEach(Runnable work) {
        for (Throwable fault : List.of(new ArrowException(Code.ALLOC, "injected"), new OutOfMemoryError("injected"))) {
            boolean reached = true;
            for (int nth = 0; reached; nth++) {
                AtomicInteger allocations = failAt(nth, fault);
                Throwable thrown = catchThrowable(work::run);
                removeFault();
                reached = allocations.get() > nth;
                assertThat(reached || nth > 0).as("allocates at all").isTrue();
                assertThat(thrown).as("allocation %d", nth).isSameAs(reached ? fault : null);
                Leaks.assertNone("allocation " + nth);
            }
        }
    }

    private static AtomicInteger failAt(int nth, Throwable fault) {
        AtomicInteger allocations = new AtomicInteger();
        Allocator.beforeEachAllocation(() -> {
            if (allocations.getAndIncrement() == nth) {
                throw Failures.unchecked(fault);
            }
        });
        return allocations;
    }
}

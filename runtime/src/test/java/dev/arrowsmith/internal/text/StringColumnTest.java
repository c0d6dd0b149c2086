package dev.arrowsmith.internal.text;

import static dev.arrowsmith.internal.text.Columns.assertHolds;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumn.Blanks;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class StringColumnTest {
    @Test
    void theFirstSteps() {
        try (StringColumn names = StringColumn.of("Alice", "Bob")) {
            names.appendNull();
            names.append("  Zoë ", Blanks.STRIP);

            long zoe = names.indexOf("Zoë");
            String third = names.getOrDefault(2, "unknown");
            try (StringColumn withO = names.filter(row -> names.contains(row, "o"))) {
                assertThat(withO.toArray()).containsExactly("Bob", "Zoë");
            }
            assertThat(zoe).isEqualTo(3);
            assertThat(third).isEqualTo("unknown");
        }
    }

    @Test
    void printsASummaryAndItsRows() {
        StringBuilder out = new StringBuilder();
        try (StringColumn column = StringColumn.of("é", null, "")) {
            column.print(out);
        }
        assertThat(out).hasToString("StringColumn[3 rows, 1 null, 2 bytes]\n0: \"é\"\n1: null\n2: \"\"\n");
    }

    @Test
    void theBitmapComesWithTheFirstNull() {
        try (StringColumn column = StringColumn.of("a", "b")) {
            long without = column.memoryUsage();
            column.setNull(0);
            assertThat(column.memoryUsage()).isGreaterThan(without);
            column.set(0, "a");
            column.shrinkToFit();
            assertThat(column.memoryUsage()).isEqualTo(128);
        }
    }

    @Test
    void reservedRoomServesAppendsAndSlicesWithNoAllocation() {
        List<String> values = Collections.nCopies(1000, "word");
        try (StringColumn column = StringColumn.create();
                StringColumn chunk = StringColumn.of(values)) {
            column.reserve(1000, 4000);
            AtomicInteger allocations = new AtomicInteger();
            Allocator.beforeEachAllocation(allocations::incrementAndGet);
            try {
                column.appendAll(values);
                column.sliceInto(10, 900, chunk);
                column.clear();
                values.forEach(column::append);
                column.swap(chunk);
            } finally {
                Allocator.beforeEachAllocation(null);
            }
            assertThat(allocations).hasValue(0);
        }
    }

    @Test
    void anExportCopiesNothingAndOnlyTheFirstChangeDoes() {
        try (StringColumn column = StringColumn.of(Collections.nCopies(100_000, "word"))) {
            long address = dataAddress(column);
            long live = ArrowMemory.liveBytes();
            try (ArrowData export = column.export()) {
                assertThat(export.field().format()).isEqualTo("U");
                assertThat(ArrowMemory.liveBytes() - live).isLessThan(4096);
                column.set(0, "ward");
                assertThat(dataAddress(column)).isNotEqualTo(address);
                address = dataAddress(column);
                column.set(1, "ward");
            }
            column.export().close();
            column.set(2, "ward");
            assertThat(dataAddress(column)).isEqualTo(address);
        }
    }

    private static long dataAddress(StringColumn column) {
        try (StringColumn.Buffers buffers = column.buffers()) {
            return buffers.data().address();
        }
    }

    @Test
    void importsEveryFormOfText() {
        RawArray words = RawArrays.utf8("é", null, "");
        assertImports(RawArrays.dictionary(words, 0, 2, null, 1, 0).slice(1, 4), "", null, null, "é");
        assertImports(RawArrays.runs(RawArrays.text("vu", "é", null), 2, 3).slice(1, 2), "é", null);
        assertImports(RawArrays.nulls(2), null, null);
        assertImports(RawArrays.numbers("l", null, null), null, null);
        assertImports(RawArrays.utf8());
        byte[][] garbageUnderNulls = {{'a'}, {-1}, {-1}, {'b'}};
        assertImports(RawArrays.binary("u", garbageUnderNulls).validity("1001"), "a", null, null, "b");
    }

    private static void assertImports(RawArray array, String... expected) {
        try (StringColumn column = StringColumn.importColumn(array.toData())) {
            assertThat(array.arrayReleases()).isOne();
            assertHolds(column, expected);
        }
    }

    @Test
    void appendsItsOwnExportAndItsOwnList() {
        try (StringColumn column = StringColumn.of("a", null)) {
            column.appendAll(column.export());
            column.appendAll(column.asList().subList(0, 1));
            assertHolds(column, "a", null, "a", null, "a");
        }
    }

    @Test
    void useAfterCloseIsRefused() {
        StringColumn column = StringColumn.of("a");
        StringColumn.Handle handle = column.handle(0);
        List<String> list = column.asList();
        StringColumn.Buffers buffers = column.buffers();
        MemorySegment data = buffers.data();
        column.close();
        column.close();
        try (StringColumn other = StringColumn.of("b")) {
            List<ThrowingCallable> calls = List.of(
                    column::size,
                    column::export,
                    column::buffers,
                    column::clear,
                    column::copy,
                    column::stripAll,
                    column::appendNull,
                    handle::get,
                    () -> list.get(0),
                    () -> column.indexOf("a"),
                    () -> column.swap(other),
                    () -> other.swap(column),
                    () -> column.moveFrom(other),
                    () -> other.moveFrom(column),
                    () -> other.sliceInto(0, 1, column),
                    () -> other.appendColumn(column),
                    () -> column.appendAll(other.export()));
            calls.forEach(call -> assertFails(Code.STATE, call, "closed"));
            assertHolds(other, "b");
        }
        assertThat(column.toString()).contains("closed");
        assertThat(data.isReadOnly()).isTrue();
        assertThat(data.toArray(JAVA_BYTE)).containsExactly('a');
        buffers.close();
        buffers.close();
        assertFails(Code.STATE, buffers::data, "closed");
        assertThatThrownBy(() -> data.get(JAVA_BYTE, 0)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aPredicateMayNotMoveRows() {
        try (StringColumn column = StringColumn.of("a", "b")) {
            LongPredicate clearing = row -> {
                column.clear();
                return true;
            };
            assertThatThrownBy(() -> column.filter(clearing)).isInstanceOf(ConcurrentModificationException.class);
        }
    }

    @Test
    void aListThatClosesTheColumnDoesNotReopenIt() {
        try (StringColumn source = StringColumn.of("a")) {
            StringColumn column = StringColumn.create();
            List<StringColumn.Handle> closing = new RowList<>(() -> 1, row -> {
                column.close();
                return source.handle(row);
            });
            assertFails(Code.STATE, () -> column.buildFrom(closing), "closed");
            assertFails(Code.STATE, column::size, "closed");
        }
    }

    @Test
    void aTightColumnIsNotCopiedToShrinkIt() {
        try (StringColumn column = StringColumn.of("a", null)) {
            column.shrinkToFit();
            try (StringColumn.Buffers held = column.buffers()) {
                long live = ArrowMemory.liveBytes();
                column.shrinkToFit();
                assertThat(ArrowMemory.liveBytes()).isEqualTo(live);
                assertThat(Columns.image(held)).isEqualTo(Columns.image(column));
            }
        }
    }

    @Test
    void anEmptyColumnTakesEveryBulkChange() {
        List<Consumer<StringColumn>> changes = List.of(
                StringColumn::clear,
                StringColumn::stripAll,
                StringColumn::trimAll,
                StringColumn::shrinkToFit,
                column -> column.appendNulls(0),
                column -> column.appendColumn(column),
                column -> column.appendAll(column.export()),
                column -> column.buildFrom(List.of()),
                column -> column.gather(new long[0]),
                column -> column.reindex(new long[0]),
                column -> column.retain(new boolean[0]));
        for (Consumer<StringColumn> change : changes) {
            try (StringColumn column = StringColumn.create()) {
                change.accept(column);
                Columns.assertHolds(column);
                column.appendAll("é", null);
                Columns.assertHolds(column, "é", null);
            }
        }
    }
}

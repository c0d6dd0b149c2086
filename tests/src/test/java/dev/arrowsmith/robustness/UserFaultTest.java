package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.testing.Abi;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Throws from the user's code at each position. The same exception comes out, and nothing leaks or leaves an upcall. */
class UserFaultTest {
    private static final List<Hooked> ROWS = Hooked.samples(5);

    @ArrowTable
    record Table(Hooked[] rows) {
        Table {
            Hooked.hook.run();
        }
    }

    static Stream<Throwable> faults() {
        return Stream.of(
                new IllegalStateException("user"),
                new IndexOutOfBoundsException("user"),
                new ArrowException(Code.VALUE, "user"),
                new OutOfMemoryError("user"),
                new StackOverflowError("user"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void fromAccessorsConstructorsAndAdapters(Throwable fault) {
        atEachPosition(fault, () -> HookedArrow.importRows(HookedArrow.export(ROWS)));
        atEachPosition(fault, () -> HookedArrow.export(new ArrayDeque<>(ROWS)).close());
        atEachPosition(fault, () -> HookedArrow.exportStream(ROWS, 2).readAll().close());
        atEachPosition(
                fault,
                () -> UserFaultTest_TableArrow.importTable(
                        UserFaultTest_TableArrow.export(new Table(ROWS.toArray(Hooked[]::new)))));
        atEachPosition(fault, () -> {
            try (HookedArrow.View view = HookedArrow.view(HookedArrow.export(ROWS))) {
                view.row(1);
                view.columns().parts().get(2);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("faults")
    void fromEitherEndOfAStream(Throwable fault) {
        atEachPosition(
                fault,
                () -> HookedArrow.importStream(HookedArrow.exportStream(new Source(), 2))
                        .forEach(row -> Hooked.hook.run()));
        atEachPosition(fault, () -> {
            Iterator<ArrowData> batches =
                    Stream.generate(() -> HookedArrow.export(ROWS)).limit(2).iterator();
            ArrowStream.of(HookedArrow.field(), batches).readAll().close();
        });
    }

    @ParameterizedTest
    @MethodSource("faults")
    @NeedsPosix
    void withinAnUpcall(Throwable fault) {
        atEachPosition(fault, () -> {
            Source source = new Source();
            try (ArrowStream stream = HookedArrow.exportStream(source, 2);
                    ArrowData batch = ArrowData.allocate()) {
                int code;
                while ((code = Abi.getNext(stream.address(), batch.arrayAddress())) == 0
                        && Abi.get(batch.arrayAddress() + Abi.ARRAY_RELEASE) != 0) {
                    Abi.releaseArray(batch.arrayAddress());
                }
                if (code != 0) {
                    assertThat(Abi.getLastError(stream.address())).isEqualTo(fault.toString());
                    assertThat(Abi.getNext(stream.address(), batch.arrayAddress()))
                            .isEqualTo(code);
                }
                NativeThread.release(stream.address(), Abi.STREAM_RELEASE).run();
                assertThat(source.closes).hasValue(1);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aWriterDropsTheRowThatFailedAndGoesOn(Throwable fault) {
        boolean reached = true;
        for (int nth = 0; reached; nth++) {
            try (HookedArrow.Writer writer = HookedArrow.writer()) {
                List<Hooked> kept = new ArrayList<>();
                reached = Hooked.at(
                        nth,
                        () -> raise(fault),
                        () -> ROWS.forEach(row -> {
                            Throwable thrown = catchThrowable(() -> writer.add(row));
                            assertThat(thrown).isIn(null, fault);
                            kept.addAll(thrown == null ? List.of(row) : List.of());
                        }));
                assertThat(kept).hasSize(reached ? 4 : 5);
                assertThat(HookedArrow.importRows(writer.export())).isEqualTo(kept);
            }
        }
    }

    @Test
    void aSourceThatRecursesWithoutEndOrCannotDescribeItsFailure() {
        RuntimeException mute = new IllegalStateException() {
            private static final long serialVersionUID = 1;

            @Override
            public String getMessage() {
                throw new AssertionError("no message");
            }
        };
        for (Runnable fault : List.<Runnable>of(
                () -> raise(mute), () -> assertThat(recurse(0)).isZero())) {
            try (ArrowStream stream = HookedArrow.exportStream(ROWS);
                    ArrowData batch = ArrowData.allocate()) {
                Hooked.at(
                        0,
                        fault,
                        () -> assertThat(Abi.getNext(stream.address(), batch.arrayAddress()))
                                .isNotZero());
                assertThat(Abi.getLastError(stream.address())).isIn(null, "java.lang.StackOverflowError");
                assertThat(catchThrowable(stream::close)).isInstanceOfAny(mute.getClass(), StackOverflowError.class);
            }
        }
    }

    @Test
    void aCollectionThatChangesItsSizeIsRefused() {
        for (int nth = 0; nth < 12; nth++) {
            for (Consumer<List<?>> change :
                    List.<Consumer<List<?>>>of(List::clear, List::removeLast, UserFaultTest::grow)) {
                List<Hooked> rows = new ArrayList<>(ROWS);
                assertChangeIsRefused(nth, () -> change.accept(rows), rows);
                List<Hooked.Part> parts = new ArrayList<>(Collections.nCopies(20, new Hooked.Part("p")));
                assertChangeIsRefused(nth + 1, () -> change.accept(parts), List.of(new Hooked("", 1L, parts, "")));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 3, 5000})
    void aCollectionThatMisstatesItsSizeGivesItsRowsOrIsRefused(int size) {
        assertThat(HookedArrow.importRows(HookedArrow.export(new Misstated<>(ROWS, size))))
                .isEqualTo(ROWS);
        for (List<Hooked.Part> parts : List.of(ROWS.getFirst().parts(), List.<Hooked.Part>of())) {
            if (size != parts.size()) {
                List<Hooked> rows = List.of(new Hooked("", 1L, new Misstated<>(parts, size), ""));
                assertThatThrownBy(() -> HookedArrow.export(rows)).isInstanceOf(ConcurrentModificationException.class);
            }
        }
    }

    private static void assertChangeIsRefused(int nth, Runnable change, List<Hooked> rows) {
        assertThatThrownBy(() ->
                        Hooked.at(nth, change, () -> HookedArrow.export(rows).close()))
                .isInstanceOf(ConcurrentModificationException.class);
    }

    private static <T> void grow(List<T> list) {
        list.add(list.getFirst());
    }

    private static int recurse(long depth) {
        return depth == Long.MAX_VALUE ? 0 : 1 + recurse(depth + 1);
    }

    private static void atEachPosition(Throwable fault, Runnable work) {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        int nth = 0;
        while (Hooked.at(nth, () -> raise(fault), () -> thrown.set(catchThrowable(work::run)))) {
            assertThat(thrown.get()).as("position %d", nth).isSameAs(fault);
            Leaks.assertNone("position " + nth++);
        }
        assertThat(thrown.get()).isNull();
        assertThat(nth).isGreaterThan(10);
    }

    private static void raise(Throwable fault) {
        if (fault instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) fault;
    }

    /** Runs the hook in each of its methods. */
    private static final class Source implements Iterable<Hooked>, AutoCloseable {
        final AtomicInteger closes = new AtomicInteger();

        @Override
        public Iterator<Hooked> iterator() {
            Hooked.hook.run();
            Iterator<Hooked> rows = ROWS.iterator();
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    Hooked.hook.run();
                    return rows.hasNext();
                }

                @Override
                public Hooked next() {
                    Hooked.hook.run();
                    return rows.next();
                }
            };
        }

        @Override
        public void close() {
            closes.incrementAndGet();
            Hooked.hook.run();
        }
    }

    /** A list whose size is out of date, as that of a concurrent collection may be. */
    private static final class Misstated<T> extends AbstractList<T> {
        private final List<T> elements;
        private final int size;

        Misstated(List<T> elements, int size) {
            this.elements = elements;
            this.size = size;
        }

        @Override
        public T get(int index) {
            return elements.get(index);
        }

        @Override
        public Iterator<T> iterator() {
            return elements.iterator();
        }

        @Override
        public int size() {
            return size;
        }
    }
}

package dev.arrowsmith.robustness;

import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.kit.Probes.ROUTE;
import static dev.arrowsmith.kit.Probes.SIDE;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.kit.Probes.Side;
import dev.arrowsmith.kit.Probes_Int64Arrow;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.ChildJvm;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawValues;
import dev.arrowsmith.testing.ReleasedOnce;
import java.lang.foreign.Arena;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The three ownership rules. */
@ExtendWith(ReleasedOnce.class)
class OwnershipTest {
    @ArrowTable
    record Longs(long[] v) {}

    private final Arena arena = Arena.ofAuto();

    @Test
    void closeIsIdempotentAndHarmlessAfterAConsumerMovedOrReleased() {
        long moved = arena.allocate(Abi.ARRAY_SIZE, 8).address();
        try (ArrowData data = LONG.write(List.of(7L))) {
            Abi.moveArray(data.arrayAddress(), moved);
            Abi.releaseSchema(data.schemaAddress());
            closeTwice(data);
        }
        assertThat(LONG.read(ArrowData.take(Probes_Int64Arrow.field(), moved))).containsExactly(7L);
    }

    @Test
    void garbageCollectionNeverFreesAStructThatWasHandedOut() {
        // The structs of an owner that is dropped can never be freed, so this runs in a JVM of its own.
        ChildJvm.run(DroppedOwner.class, "");
    }

    static final class DroppedOwner {
        private DroppedOwner() {}

        public static void main(String[] args) {
            ArrowData data = Int64Rank1.export(new long[] {7});
            RawReader structs = RawReader.of(data);
            WeakReference<ArrowData> owner = new WeakReference<>(data);
            data = null;
            long live = ArrowMemory.liveBytes();
            while (owner.get() != null) {
                System.gc();
            }
            assertThat(ArrowMemory.liveBytes()).isEqualTo(live);
            assertThat(RawValues.of(structs)).containsExactly("7");
        }
    }

    static Stream<Consumer<ArrowData>> takers() {
        return Stream.of(
                LONG::read,
                data -> LONG.read(ArrowStream.of(data)),
                data -> LONG.read(
                        ArrowStream.of(Probes_Int64Arrow.field(), List.of(data).iterator())),
                data -> assertThat(OwnershipTest_LongsArrow.importTable(data).v())
                        .hasSize(2),
                data -> {
                    try (Probes_Int64Arrow.View view = Probes_Int64Arrow.view(data)) {
                        assertThat(view.columns().v().toArray()).hasSize(2);
                    }
                },
                data -> {
                    try (Probes_Int64Arrow.View view = Probes_Int64Arrow.sharedView(data)) {
                        assertThat(view.row(1).v()).isEqualTo(2);
                    }
                });
    }

    @ParameterizedTest
    @MethodSource("takers")
    void everyParameterIsTakenOverOnSuccessAndOnFailure(Consumer<ArrowData> taker) {
        RawArray good = Probe.batch(numbers("l", 1, 2));
        ArrowData data = good.toData();
        taker.accept(data);
        assertThat(good.arrayReleases()).isOne();
        assertFails(Code.STATE, () -> taker.accept(data), "taken over");

        for (RawArray column : List.of(
                numbers("l", 1, null),
                utf8("a", "b"),
                numbers("l", 1, 2).buffers(),
                numbers("l", 1, 2).format("?"))) {
            RawArray bad = Probe.batch(column);
            assertThatThrownBy(() -> taker.accept(bad.toData())).isInstanceOf(ArrowException.class);
            assertThat(bad.schemaReleases()).isOne();
            assertThat(bad.arrayReleases()).isOne();
        }
    }

    @Test
    void aViewReleasesWhenTheLastViewOrSliceCloses() {
        RawArray batch = Probe.batch(numbers("l", 1, 2));
        ArrowData data = batch.toData();
        ArrowData slice = data.slice(1, 1);
        Probes_Int64Arrow.view(data).close();
        try (Probes_Int64Arrow.View last = Probes_Int64Arrow.view(slice)) {
            assertThat(last.row(0).v()).isEqualTo(2);
            assertThat(batch.arrayReleases()).isZero();
        }
        assertThat(batch.arrayReleases()).isOne();
    }

    @Test
    void anExportDoesNotFollowTheJavaObjects() {
        int[] values = {1, 2};
        ArrowData data = INTS.write(List.of(values));
        values[0] = 9;
        assertThat(INTS.read(data)).containsExactly(new int[] {1, 2});
    }

    @Test
    void aMovedChildOrDictionaryOutlivesItsParentAndMayBeReleasedOnAnyThread() {
        RawReader labels = outliving(
                ROUTE.write(List.of(List.of(new Point(1, "kept")))),
                batch -> batch.child(0).child(0).child("label"));
        RawReader names =
                outliving(SIDE.write(List.of(Side.BUY)), batch -> batch.child(0).dictionary());
        ROUTE.write(List.of(List.of(new Point(2, "overwrites")))).close();

        assertThat(RawValues.of(labels)).containsExactly("kept");
        assertThat(RawValues.of(names)).containsExactly("BUY", "SELL", "SELL_SHORT");
        for (RawReader moved : List.of(labels, names)) {
            CompletableFuture.runAsync(() -> Abi.releaseArray(moved.array())).join();
            Abi.releaseSchema(moved.schema());
        }
    }

    @Test
    void aBatchIsIntactWhileTheConsumerAsksForTheNext() {
        List<String> texts =
                IntStream.range(0, 3 * 8192).mapToObj(i -> "row " + i).toList();
        List<ArrowData> held = new ArrayList<>();
        try (ArrowStream stream = STRING.stream(texts)) {
            for (int i = 0; i < 3; i++) {
                held.add(ArrowData.allocate());
                assertThat(Abi.getSchema(stream.address(), held.get(i).schemaAddress()))
                        .isZero();
                assertThat(Abi.getNext(stream.address(), held.get(i).arrayAddress()))
                        .isZero();
            }
        }
        assertThat(held.stream()
                        .flatMap(batch -> RawValues.of(RawReader.of(batch).child(0)).stream()))
                .isEqualTo(texts);
        held.forEach(ArrowData::close);
    }

    /** Moves a descendant out, and releases all the rest. */
    private RawReader outliving(ArrowData data, UnaryOperator<RawReader> descendant) {
        RawReader moved = new RawReader(
                arena.allocate(Abi.SCHEMA_SIZE, 8).address(),
                arena.allocate(Abi.ARRAY_SIZE, 8).address());
        try (data) {
            RawReader source = descendant.apply(RawReader.of(data));
            Abi.moveSchema(source.schema(), moved.schema());
            Abi.moveArray(source.array(), moved.array());
        }
        return moved;
    }

    private static void closeTwice(ArrowData data) {
        data.close();
        data.close();
    }
}

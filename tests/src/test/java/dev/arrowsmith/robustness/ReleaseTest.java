package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int64Rank2;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.ChildJvm;
import dev.arrowsmith.testing.RawReader;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A consumer may move any struct out of an export, and release the pieces in any order on any thread. */
class ReleaseTest {
    private static final List<Order> ORDERS = Order.samples(40);

    private final Arena arena = Arena.ofShared();

    @AfterEach
    void freeStructs() {
        arena.close();
    }

    @Test
    @NeedsPosix
    void piecesStayIntactUntilTheirOwnRelease() {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            List<RawReader> pieces = new ArrayList<>();
            List<RawReader> leaves = new ArrayList<>();
            try (ArrowData data = OrderArrow.export(ORDERS)) {
                scatter(move(RawReader.of(data)), random, pieces, leaves);
            }
            List<Object> values = leaves.stream().map(ReleaseTest::read).toList();
            Collections.shuffle(pieces, random);
            for (RawReader piece : pieces) {
                startRelease(piece, random).run();
                OrderArrow.export(Order.samples(seed)).close();
                for (int i = 0; i < leaves.size(); i++) {
                    if (Abi.get(leaves.get(i).array() + Abi.ARRAY_RELEASE) != 0) {
                        assertThat(read(leaves.get(i))).isEqualTo(values.get(i));
                    }
                }
            }
            Leaks.assertNone("seed " + seed);
        }
    }

    @Test
    @NeedsPosix
    void piecesAreReleasedAtTheSameTime() {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            List<RawReader> pieces = new ArrayList<>();
            try (ArrowData data = OrderArrow.export(ORDERS)) {
                scatter(move(RawReader.of(data)), random, pieces, new ArrayList<>());
            }
            pieces.stream().map(piece -> startRelease(piece, random)).toList().forEach(Runnable::run);
            Leaks.assertNone("seed " + seed);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @NeedsPosix
    void wrappedMemoryIsGivenBackByTheNativeThreadThatReleasesLast(boolean actionThrows) {
        List<Thread> releasers = new CopyOnWriteArrayList<>();
        long moved = arena.allocate(Abi.ARRAY_SIZE, 8).address();
        try (ArrowData tensor = Int64Rank2.wrapTensor(Arena.ofAuto().allocate(32, 8), 2, 2, () -> {
            releasers.add(Thread.currentThread());
            if (actionThrows) {
                throw new IllegalStateException("expected by the test");
            }
        })) {
            Abi.moveArray(RawReader.of(tensor).child(0).array(), moved);
            NativeThread.release(tensor.arrayAddress(), Abi.ARRAY_RELEASE).run();
        }
        assertThat(releasers).isEmpty();
        NativeThread.release(moved, Abi.ARRAY_RELEASE).run();
        assertThat(releasers).singleElement().isNotSameAs(Thread.currentThread());
    }

    @Test
    void staleCopiesReleaseNothing() {
        try (ArrowData data = TickArrow.export(Tick.samples(3))) {
            RawReader root = RawReader.of(data);
            RawReader ids = move(root.child("id"));
            RawReader symbols = move(root.child("symbol"));
            for (long struct : List.of(ids.array(), root.array())) {
                long[] stale = LongStream.generate(() -> copy(struct)).limit(3).toArray();
                Abi.releaseArray(struct);
                LongStream.of(stale).forEach(Abi::releaseArray);
            }
            Abi.releaseSchema(ids.schema());
            assertThat(ArrowMemory.liveExports()).isEqualTo(2);
            assertThat(read(symbols)).isEqualTo(List.of("s0", "s1", "s2"));

            long stale = copy(symbols.array());
            ArrowData.take(symbols.schema(), symbols.array()).close();
            ArrowData nextTenant = TickArrow.export(Tick.samples(2));
            Abi.releaseArray(stale);
            assertThat(TickArrow.importRows(nextTenant)).isEqualTo(Tick.samples(2));
        }
    }

    @Test
    @NeedsPosix
    void anAbandonedStreamClosesItsSourceOnTheReleasingThread() {
        for (int pulls = 0; pulls < 4; pulls++) {
            AtomicInteger closes = new AtomicInteger();
            long stream = arena.allocate(Abi.STREAM_SIZE, 8).address();
            try (ArrowStream ticks =
                    TickArrow.exportStream(Tick.samples(4).stream().onClose(closes::incrementAndGet), 2)) {
                ticks.moveTo(stream);
            }
            long[] batches = LongStream.generate(
                            () -> arena.allocate(Abi.ARRAY_SIZE, 8).address())
                    .limit(pulls)
                    .toArray();
            LongStream.of(batches)
                    .forEach(batch -> assertThat(Abi.getNext(stream, batch)).isZero());
            NativeThread.release(stream, Abi.STREAM_RELEASE).run();

            assertThat(closes).hasValue(1);
            for (int i = 0; i < Math.min(pulls, 2); i++) {
                assertThat(TickArrow.importRows(ArrowData.take(TickArrow.field(), batches[i])))
                        .isEqualTo(Tick.samples(4).subList(2 * i, 2 * i + 2));
            }
        }
    }

    @Test
    void theJvmExitsWithExportsAlive() {
        assertThat(ChildJvm.run(Exit.class, "return")).contains("alive: 5");
        assertThat(ChildJvm.run(Exit.class, "exit")).contains("alive: 5");
    }

    /** Ends with everything open, and a thread that is still at work. */
    static final class Exit {
        static final List<AutoCloseable> OPEN = new ArrayList<>();

        private Exit() {}

        public static void main(String[] arguments) {
            OPEN.add(TickArrow.export(Tick.samples(5)));
            OPEN.add(TickArrow.exportStream(Tick.samples(5)));
            OPEN.add(TickArrow.sharedView(TickArrow.export(Tick.samples(5))));
            OPEN.add(Int64Rank1.view(Int64Rank1.export(new long[3])));
            System.out.println("alive: " + ArrowMemory.liveExports());
            Thread.ofPlatform().daemon().start(() -> {
                while (true) {
                    TickArrow.importRows(TickArrow.export(Tick.samples(5)));
                }
            });
            if (arguments[0].equals("exit")) {
                System.exit(0);
            }
        }
    }

    /** Moves a random share of the descendants out. The leaves are the pieces that are still whole. */
    private void scatter(RawReader piece, Random random, List<RawReader> pieces, List<RawReader> leaves) {
        pieces.add(piece);
        int before = pieces.size();
        moveDescendants(piece, random, pieces, leaves);
        if (pieces.size() == before) {
            leaves.add(piece);
        }
    }

    private void moveDescendants(RawReader parent, Random random, List<RawReader> pieces, List<RawReader> leaves) {
        for (RawReader child : Stream.concat(parent.children().stream(), Stream.ofNullable(parent.dictionary()))
                .toList()) {
            if (random.nextInt(3) == 0) {
                scatter(move(child), random, pieces, leaves);
            } else {
                moveDescendants(child, random, pieces, leaves);
            }
        }
    }

    private RawReader move(RawReader from) {
        RawReader to = new RawReader(
                arena.allocate(Abi.SCHEMA_SIZE, 8).address(),
                arena.allocate(Abi.ARRAY_SIZE, 8).address());
        Abi.moveSchema(from.schema(), to.schema());
        Abi.moveArray(from.array(), to.array());
        return to;
    }

    private long copy(long array) {
        return arena.allocate(Abi.ARRAY_SIZE, 8)
                .copyFrom(Abi.at(array, Abi.ARRAY_SIZE))
                .address();
    }

    private static Object read(RawReader piece) {
        return ModelReader.values(new Node(piece.schema(), piece.array()));
    }

    private static Runnable startRelease(RawReader piece, Random random) {
        Runnable schema = NativeThread.release(piece.schema(), Abi.SCHEMA_RELEASE);
        Runnable array = random.nextBoolean()
                ? NativeThread.release(piece.array(), Abi.ARRAY_RELEASE)
                : CompletableFuture.runAsync(() -> Abi.releaseArray(piece.array()), Thread::startVirtualThread)::join;
        return () -> {
            schema.run();
            array.run();
        };
    }
}

package dev.arrowsmith.robustness;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.testing.Abi;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Closes owners while the heap has no room for one more object, in a JVM that has never closed their like. */
final class FullHeap {
    /** More than the calls after which the JDK specializes a method handle. */
    private static final int OFTEN = 300;

    private static final FunctionDescriptor RELEASE = FunctionDescriptor.ofVoid(JAVA_LONG);
    private static final MethodHandle CALL = Linker.nativeLinker().downcallHandle(RELEASE);
    private static final MethodHandle GET =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG));

    private static Object[] ballast;
    private static MethodHandle counter;
    private static int unreleased;

    private FullHeap() {}

    public static void main(String[] arguments) throws Throwable {
        counter = MethodHandles.lookup().findStatic(FullHeap.class, "count", RELEASE.toMethodType());
        MemorySegment stub = newCounter();
        for (int i = 0; i < OFTEN; i++) {
            call(stub, 0);
            get(stub, 0, 0);
        }
        unreleased = 0;
        switch (arguments[0]) {
            case "owners" -> owners();
            case "consumer" -> consumer();
            default -> importing();
        }
        ballast = null;
        assertThat(new long[] {ArrowMemory.liveBytes(), ArrowMemory.liveExports(), unreleased})
                .containsOnly(0);
        System.out.println("All held");
    }

    private static void owners() throws Exception {
        // The first meets the fullest heap, and its callback is the one that was seen longest ago.
        List<AutoCloseable> all = new ArrayList<>(List.of(foreign()));
        for (int i = 0; i < OFTEN; i++) {
            ArrowData lent = TickArrow.export(Tick.samples(3000));
            lent.arrayStruct();
            ArrowData foreign = foreign();
            Collections.addAll(all, lent, lent.slice(1, 2), foreign, foreign.child("id"), foreign());
        }
        ArrowData large = Int64Rank1.export(new long[1 << 20]);
        StringColumn text = StringColumn.of("x".repeat(1 << 20));
        StringColumn readByAnother = StringColumn.of("x");
        assertThat(CompletableFuture.supplyAsync(() -> readByAnother.get(0)).join())
                .isEqualTo("x");
        all.add(readByAnother);
        TickArrow.Writer writer = TickArrow.writer();
        writer.add(new Tick(1, "a"));
        Collections.addAll(all, text, text.buffers(), writer, Int64Rank1.writer(9), Int64Rank1.sharedView(large));
        Collections.addAll(all, TickArrow.view(foreign()), ArrowStream.of(foreign(), foreign()));
        all.add(TickArrow.exportStream(Tick.samples(3)));
        AutoCloseable[] owners = all.toArray(AutoCloseable[]::new);
        fill();
        for (AutoCloseable owner : owners) {
            owner.close();
        }
    }

    /** A native consumer pulls from a source that fills the heap, and then releases all that it holds. */
    private static void consumer() throws Throwable {
        long[] arrays = new long[OFTEN];
        long out = Arena.global().allocate(Abi.ARRAY_SIZE).address();
        long stream = Arena.global().allocate(Abi.STREAM_SIZE).address();
        for (int i = 0; i < OFTEN; i++) {
            arrays[i] =
                    Arena.global().allocate(Abi.ARRAY_SIZE + Abi.SCHEMA_SIZE).address();
            try (ArrowData data = TickArrow.export(Tick.samples(3))) {
                data.moveTo(arrays[i] + Abi.ARRAY_SIZE, arrays[i]);
            }
        }
        Stream<Tick> source = Stream.generate(() -> {
            fill();
            return new Tick(0, "");
        });
        try (ArrowStream exported = TickArrow.exportStream(source)) {
            exported.moveTo(stream);
            MemorySegment next = callback(stream + Abi.STREAM_GET_NEXT);
            MemorySegment lastError = callback(stream + Abi.STREAM_GET_LAST_ERROR);
            MemorySegment releaseStream = callback(stream + Abi.STREAM_RELEASE);
            MemorySegment releaseArray = callback(arrays[0] + Abi.ARRAY_RELEASE);
            MemorySegment releaseSchema = callback(arrays[0] + Abi.ARRAY_SIZE + Abi.SCHEMA_RELEASE);
            int enomem = 0;
            for (long array : arrays) {
                enomem += get(next, stream, out) == 12 ? 1 : 0;
                call(releaseArray, array);
                call(releaseSchema, array + Abi.ARRAY_SIZE);
            }
            call(lastError, stream);
            call(releaseStream, stream);
            ballast = null;
            assertThat(enomem).isEqualTo(OFTEN);
        } catch (OutOfMemoryError reported) {
            return;
        }
        throw new AssertionError("The source's failure was lost");
    }

    /** The user's own code fills the heap while it reads a stream, and nobody closes that. */
    private static void importing() {
        Stream<Tick> rows = TickArrow.importStream(ArrowStream.of(foreign(), foreign()));
        try {
            rows.forEach(row -> {
                fill();
                ballast = new Object[] {ballast};
            });
        } catch (OutOfMemoryError expected) {
            return;
        }
        throw new AssertionError("The heap did not run out");
    }

    /** Returns a batch with a release callback of its own, which unlike that of the tests' usual producer needs no heap. */
    private static ArrowData foreign() {
        long array = Arena.global().allocate(Abi.ARRAY_SIZE).address();
        Tick.foreign(3).fillArray(array);
        Abi.set(array + Abi.ARRAY_RELEASE, newCounter().address());
        unreleased++;
        return ArrowData.take(TickArrow.field(), array);
    }

    private static MemorySegment newCounter() {
        return Linker.nativeLinker().upcallStub(counter, RELEASE, Arena.global());
    }

    private static MemorySegment callback(long member) {
        return MemorySegment.ofAddress(Abi.get(member));
    }

    private static void call(MemorySegment callback, long struct) throws Throwable {
        CALL.invokeExact(callback, struct);
    }

    private static int get(MemorySegment callback, long stream, long out) throws Throwable {
        return (int) GET.invokeExact(callback, stream, out);
    }

    static void count(long struct) {
        unreleased--;
    }

    private static void fill() {
        for (int size = 1 << 16; size > 0; ) {
            try {
                Object[] more = new Object[size];
                more[0] = ballast;
                ballast = more;
            } catch (OutOfMemoryError full) {
                size /= 16;
            }
        }
    }
}

package dev.arrowsmith.array;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawReader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Memory that passes between the user and Arrow with no copy. */
class InPlaceTest {
    private final MemorySegment six = Arena.ofAuto().allocateFrom(JAVA_INT, 1, 2, 3, 4, 5, 6);
    private final AtomicInteger releases = new AtomicInteger();
    private final Runnable count = releases::incrementAndGet;

    @Test
    void theActionWaitsForTheLastSliceChildAndView() {
        ArrowData batch = ArrowData.batch(List.of("m"), Int32Rank2.wrapTensor(six.asReadOnly(), 3, 2, count));
        ArrowData slice = batch.slice(1, 2);
        ArrowData selected = slice.select("m");
        try (Int32Rank2 view = Int32Rank2.view(selected.child(0))) {
            List.of(batch, slice, selected).forEach(ArrowData::close);
            assertThat(view.segment().address()).isEqualTo(six.address() + 2 * Integer.BYTES);
            assertThat(view.get(1, 1)).isEqualTo(6);
            assertThat(releases).hasValue(0);
        }
        batch.close();
        assertThat(releases).hasValue(1);
    }

    @Test
    void anActionThatThrowsHarmsNothing() {
        ArrowData failing = Int32Rank1.wrap(six, () -> {
            count.run();
            throw new AssertionError("expected by the test");
        });
        ArrowData.batch(List.of("a", "b"), failing, Int32Rank1.wrap(six, count)).close();
        assertThat(releases).hasValue(2);
    }

    @Test
    void anAutomaticArenaLivesAsLongAsTheExport() {
        MemorySegment values = Arena.ofAuto().allocateFrom(JAVA_INT, 7);
        WeakReference<MemorySegment.Scope> scope = new WeakReference<>(values.scope());
        try (ArrowData data = Int32Rank1.wrap(values, () -> {})) {
            values = null;
            System.gc();
            assertThat(scope.get()).isNotNull();
            assertThat(Int32Rank1.importArray(data)).containsExactly(7);
        }
    }

    @Test
    void anEmptySegmentNeedsNoAddress() {
        try (ArrowData data = Int32Rank1.wrap(MemorySegment.NULL, count)) {
            assertThat(RawReader.of(data).bufferAddress(1)).isNotZero();
        }
        try (Int32Rank2 view = Int32Rank2.view(Int32Rank2.wrapTensor(MemorySegment.NULL, 5, 0, count))) {
            assertThat(view.shape()).containsExactly(5, 0);
        }
        assertThat(releases).hasValue(2);
    }

    @Test
    void aRefusedSegmentStaysTheCallers() {
        assertRefused(MemorySegment.ofArray(new int[6]), "heap");
        assertRefused(six.asSlice(2, 8), "multiple of 4");
        assertRefused(six.asSlice(0, 6), "multiple of 4");
        try (Arena confined = Arena.ofConfined()) {
            assertRefused(confined.allocate(JAVA_INT, 6), "confined");
        }
        MemorySegment closed;
        try (Arena shared = Arena.ofShared()) {
            closed = shared.allocate(JAVA_INT, 6);
        }
        assertRefused(closed, "closed");
        assertFails(Code.SHAPE, () -> Int32Rank2.wrapTensor(six, 2, 2, count), "6 values", "[2, 2]");
        assertFails(Code.SHAPE, () -> Int32Rank2.wrapTensor(six, -2, -3, count));
        assertFails(Code.SHAPE, () -> Int32Rank3.wrapTensor(MemorySegment.NULL, 1L << 62, 2, 2, count));
        assertThatNullPointerException().isThrownBy(() -> Int32Rank1.wrap(six, null));
        assertThat(releases).hasValue(0);
    }

    private void assertRefused(MemorySegment segment, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Int32Rank1.wrap(segment, count))
                .withMessageContaining(cause);
    }

    @Test
    void aTensorWriterChecksEachIndex() {
        try (Int32Rank2.Writer writer = Int32Rank2.tensorWriter(2, 3)) {
            writer.set(1, 0, 4);
            MemorySegment values = writer.segment();
            values.setAtIndex(JAVA_INT, 2, 3);
            assertThatIndexOutOfBoundsException().isThrownBy(() -> writer.set(0, 3, 9));
            try (ArrowData data = writer.export()) {
                assertThat(RawReader.of(data).child(0).bufferAddress(1)).isEqualTo(values.address());
                assertThat(Int32Rank2.importArray(data)).isDeepEqualTo(new int[][] {{0, 0, 3}, {4, 0, 0}});
            }
            assertFails(Code.STATE, () -> writer.set(0, 0, 1));
            assertThatIllegalStateException().isThrownBy(() -> values.get(JAVA_INT, 0));
        }
    }

    @Test
    void aTensorWriterRefusesAShapeAtOnce() {
        assertThatIllegalArgumentException().isThrownBy(() -> Int32Rank2.tensorWriter(2, -1));
        assertFails(Code.ALLOC, () -> Int32Rank2.tensorWriter(1L << 62, 4));
        assertFails(Code.SHAPE, () -> Int32Rank3.tensorWriter(0, 1 << 16, 1 << 16));
    }

    @Test
    void anArenaKeepsAViewsValuesPastItsClose() {
        try (Arena arena = Arena.ofConfined()) {
            Int32Rank2 view = Int32Rank2.view(Int32Rank2.wrapTensor(six, 2, 3, count));
            MemorySegment kept = view.segment(arena);
            Arena closed;
            try (Arena open = Arena.ofConfined()) {
                closed = open;
            }
            assertThatIllegalStateException().isThrownBy(() -> view.segment(closed));
            view.close();

            assertFails(Code.STATE, () -> view.segment(arena));
            assertThat(kept.isReadOnly()).isTrue();
            assertThat(kept.toArray(JAVA_INT)).containsExactly(1, 2, 3, 4, 5, 6);
            assertThat(releases).hasValue(0);
        }
        assertThat(releases).hasValue(1);
    }
}

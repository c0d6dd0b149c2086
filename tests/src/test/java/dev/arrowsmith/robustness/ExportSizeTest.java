package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.array.Float32Rank2;
import dev.arrowsmith.internal.memory.Allocator;
import java.util.Collections;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A large export holds little more than its values. Every row is the same Java object, so the heap stays small. */
class ExportSizeTest {
    private static final int ROWS = 200_000;
    private static final float[] VECTOR = new float[384];
    private static final long PAYLOAD = (long) ROWS * VECTOR.length * Float.BYTES;

    @ArrowRecord
    record Fixed(long id, @ArrowColumn(shape = 384) float[] vector) {}

    @ArrowRecord
    record Nested(Fixed inner) {}

    @ArrowRecord
    record Tensor(@ArrowColumn(shape = {4, 96}) float[][] image) {}

    @ArrowRecord
    record Unshaped(float[] vector) {}

    @ArrowTable
    record Table(@ArrowColumn(shape = 384) float[][] vector) {}

    @AfterEach
    void stopWatching() {
        Allocator.beforeEachAllocation(null);
    }

    @Test
    void aDeclaredShapeIsAllocatedOnce() {
        Fixed row = new Fixed(1, VECTOR);
        float[][] matrix = Collections.nCopies(ROWS, VECTOR).toArray(float[][]::new);
        assertAllocatedOnce(() -> ExportSizeTest_FixedArrow.export(Collections.nCopies(ROWS, row)));
        assertAllocatedOnce(() -> ExportSizeTest_NestedArrow.export(Collections.nCopies(ROWS, new Nested(row))));
        assertAllocatedOnce(
                () -> ExportSizeTest_TensorArrow.export(Collections.nCopies(ROWS, new Tensor(new float[4][96]))));
        assertAllocatedOnce(() -> ExportSizeTest_TableArrow.export(new Table(matrix)));
        assertAllocatedOnce(() -> Float32Rank2.exportTensor(matrix));
    }

    @Test
    void listsOfOneLengthEndNearTheirSize() {
        assertHolds(
                PAYLOAD, () -> ExportSizeTest_UnshapedArrow.export(Collections.nCopies(ROWS, new Unshaped(VECTOR))));
    }

    @Test
    void aMuchLargerFreedBlockIsNotReused() {
        Fixed row = new Fixed(1, VECTOR);
        ExportSizeTest_FixedArrow.export(Collections.nCopies(ROWS / 2, row)).close();
        assertHolds(PAYLOAD / 8 * 3, () -> ExportSizeTest_FixedArrow.export(Collections.nCopies(ROWS / 8 * 3, row)));
    }

    private static void assertAllocatedOnce(Supplier<ArrowData> export) {
        LongAccumulator peak = new LongAccumulator(Math::max, 0);
        LongAccumulator largeSteps = new LongAccumulator(Long::sum, 0);
        Allocator.beforeEachAllocation(() -> {
            long live = ArrowMemory.liveBytes();
            largeSteps.accumulate(live - peak.get() > PAYLOAD / 50 ? 1 : 0);
            peak.accumulate(live);
        });
        assertHolds(PAYLOAD, export);
        assertThat(largeSteps.get()).as("large allocations").isEqualTo(1);
    }

    private static void assertHolds(long payload, Supplier<ArrowData> export) {
        try (ArrowData _ = export.get()) {
            assertThat((double) ArrowMemory.liveBytes() / payload).isBetween(1.0, 1.05);
        }
    }
}

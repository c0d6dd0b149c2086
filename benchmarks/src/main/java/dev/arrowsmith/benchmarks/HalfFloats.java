package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** Moves 1,024 vectors of 768 floats as {@code FLOAT16}, beside plain loops over the JDK's conversions. */
public class HalfFloats extends Measured {
    private static final int ROWS = 1024;
    private static final int SIZE = 768;

    @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
    record Embedding(
            @ArrowColumn(kind = ArrowKind.FLOAT16, rounding = RoundingMode.HALF_EVEN, shape = SIZE)
            float[] vector) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Embedding> rows =
            Stream.generate(this::embedding).limit(ROWS).toList();
    private final Producer producer = new Producer(HalfFloats_EmbeddingArrow.export(rows));
    private final MemorySegment halves = Arena.global().allocate((long) ROWS * SIZE * Short.BYTES, 64);
    private final short[] stage = new short[SIZE];

    private Embedding embedding() {
        float[] vector = new float[SIZE];
        for (int i = 0; i < SIZE; i++) {
            vector[i] = random.nextFloat(-1, 1);
        }
        return new Embedding(vector);
    }

    @Setup
    public void fill() {
        exportByLoop();
    }

    @Benchmark
    public void export() {
        HalfFloats_EmbeddingArrow.export(rows).close();
    }

    @Benchmark
    public void exportByLoop() {
        for (int row = 0; row < ROWS; row++) {
            float[] vector = rows.get(row).vector();
            for (int i = 0; i < SIZE; i++) {
                stage[i] = Float.floatToFloat16(vector[i]);
            }
            MemorySegment.copy(stage, 0, halves, JAVA_SHORT, (long) row * SIZE * Short.BYTES, SIZE);
        }
    }

    @Benchmark
    public Object importRows() {
        return HalfFloats_EmbeddingArrow.importRows(producer.next());
    }

    @Benchmark
    public Object importByLoop() {
        List<Embedding> imported = new ArrayList<>(ROWS);
        for (int row = 0; row < ROWS; row++) {
            MemorySegment.copy(halves, JAVA_SHORT, (long) row * SIZE * Short.BYTES, stage, 0, SIZE);
            float[] vector = new float[SIZE];
            for (int i = 0; i < SIZE; i++) {
                vector[i] = Float.float16ToFloat(stage[i]);
            }
            imported.add(new Embedding(vector));
        }
        return imported;
    }
}

package dev.arrowsmith.loops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.processor.Build;
import dev.arrowsmith.spi.GeneratedCodec;
import dev.arrowsmith.spi.RecordCodec;
import dev.arrowsmith.spi.RecordView;
import dev.arrowsmith.spi.RecordWriter;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.RawValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For random nested records, the generated loops and the calls that the first release generated give equal arrays,
 * records and errors. The properties {@code arrowsmith.firstSeed} and {@code arrowsmith.seeds} try other records.
 */
class ReleasedPathTest {
    /** The last spans several blocks. */
    private static final List<Integer> SIZES = List.of(0, 1, 9, 40, 1100);

    private static final int FAULTY_BATCHES = 12;

    private static JavaObjects objects;
    private static int faultyBatches;
    private static int refusedBatches;

    private Type.Struct record;
    private Random random;
    private GeneratedCodec<Object> generated;
    private GeneratedCodec<Object> released;

    /** What a call gave until it ended, and the error that ended it. */
    private record Outcome(List<String> results, String error, long row) {}

    static IntStream seeds() {
        int first = Integer.getInteger("arrowsmith.firstSeed", 1);
        return IntStream.range(first, first + Integer.getInteger("arrowsmith.seeds", 20));
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (int seed : seeds().toArray()) {
            RandomRecord record = new RandomRecord(seed);
            sources.add(Files.writeString(folder.resolve(record.root.name() + ".java"), record.source()));
        }
        objects = new JavaObjects(
                new Build(Build.Compiler.JAVAC, folder).compile(sources).loader());
    }

    @AfterAll
    static void enoughFaultsWereReached() {
        assertThat(refusedBatches).isGreaterThanOrEqualTo(faultyBatches / 2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void soundRows(int seed) throws ReflectiveOperationException {
        load(seed);
        assertThat(generated.field()).isEqualTo(released.field());
        for (int size : SIZES) {
            List<Object> values = new RandomValues(random, 0).list(record, size);
            List<Object> rows = toJava(values);
            List<String> expected = rows.stream().map(JavaObjects::describe).toList();

            assertThat(exported(rows).error()).isEmpty();
            assertThat(describe(generated.importRows(released.export(rows)))).isEqualTo(expected);
            assertThat(imported(new RandomEncodings(random).batch(record, values)))
                    .isEqualTo(new Outcome(expected, "", -1));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void faultyRowsOnExport(int seed) throws ReflectiveOperationException {
        load(seed);
        for (int round = 0; round < FAULTY_BATCHES; round++) {
            List<Object> rows = toJava(faultyValues(round));
            Outcome outcome = exported(rows);
            same(written(rows));
            if (isRefused(outcome)) {
                int row = (int) outcome.row();
                assertThat(exported(rows.subList(0, row)).error()).isEmpty();
                assertThat(exported(rows.subList(row, row + 1)).row()).isZero();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void faultyRowsOnImport(int seed) throws ReflectiveOperationException {
        load(seed);
        for (int round = 0; round < FAULTY_BATCHES; round++) {
            RawArray batch = new RandomEncodings(random).batch(record, faultyValues(round));
            Outcome outcome = imported(batch);
            Outcome streamed = same(streamed(batch));
            same(viewed(batch));
            assertThat(streamed.error()).isEqualTo(outcome.error());
            if (isRefused(outcome)) {
                assertThat(imported(batch.copy().slice(0, outcome.row())))
                        .isEqualTo(new Outcome(streamed.results(), "", -1));
                assertThat(imported(batch.copy().slice(outcome.row(), 1)).row()).isZero();
            }
        }
    }

    @SuppressWarnings("unchecked") // It is given only its own records.
    private void load(int seed) throws ReflectiveOperationException {
        record = new RandomRecord(seed).root;
        random = new Random(seed);
        generated = (GeneratedCodec<Object>) objects.loader()
                .loadClass(record.name() + "Arrow")
                .getField("CODEC")
                .get(null);
        RecordCodec<Object> codec = RecordCodec.of(ReleasedAccess.of(record, objects));
        released = () -> codec;
    }

    /** The first batch has its faults beyond a block of sound rows. */
    private List<Object> faultyValues(int round) {
        List<Object> values = new ArrayList<>(new RandomValues(random, 0).list(record, round == 0 ? 520 : 2));
        values.addAll(new RandomValues(random, 0.03).list(record, 25));
        return values;
    }

    private static boolean isRefused(Outcome outcome) {
        faultyBatches++;
        refusedBatches += outcome.error().isEmpty() ? 0 : 1;
        return !outcome.error().isEmpty();
    }

    private List<Object> toJava(List<Object> values) {
        return values.stream().map(value -> objects.of(record, value)).toList();
    }

    private Outcome exported(List<Object> rows) {
        return same((codec, results) -> dump(codec.export(rows), results));
    }

    private Outcome imported(RawArray batch) {
        return same((codec, results) -> results.addAll(describe(codec.importRows(batch.toData()))));
    }

    /** A writer drops each row that fails, so it must hold what an export of the others does. */
    private static Call written(List<Object> rows) {
        return (codec, results) -> {
            List<Object> kept = new ArrayList<>();
            try (RecordWriter<Object> writer = codec.delegate().writer()) {
                for (Object row : rows.stream().filter(row -> row != null).toList()) {
                    try {
                        writer.add(row);
                        kept.add(row);
                    } catch (ArrowException e) {
                        results.add(e.getMessage());
                    }
                }
                assertThat(describe(codec.importRows(writer.export())))
                        .isEqualTo(describe(codec.importRows(codec.export(kept))));
            }
        };
    }

    private static Call streamed(RawArray batch) {
        return (codec, results) -> {
            try (Stream<Object> rows = codec.importStream(RawStream.of(batch).toStream())) {
                rows.forEach(row -> results.add(JavaObjects.describe(row)));
            }
        };
    }

    private static Call viewed(RawArray batch) {
        return (codec, results) -> {
            try (RecordView<Object> view = codec.delegate().view(batch.toData())) {
                for (long row = 0; row < view.length(); row++) {
                    try {
                        results.add(JavaObjects.describe(view.row(row)));
                    } catch (ArrowException e) {
                        results.add(e.getMessage());
                    }
                }
            }
        };
    }

    private interface Call extends BiConsumer<GeneratedCodec<Object>, List<String>> {}

    /** Makes a call on both paths, and returns the outcome that they must share. */
    private Outcome same(Call call) {
        Outcome outcome = outcome(call, generated);
        assertThat(outcome).as("%s", record).isEqualTo(outcome(call, released));
        return outcome;
    }

    private static Outcome outcome(Call call, GeneratedCodec<Object> codec) {
        List<String> results = new ArrayList<>();
        try {
            call.accept(codec, results);
            return new Outcome(results, "", -1);
        } catch (ArrowException e) {
            return new Outcome(
                    results,
                    e.code() + " " + e.column() + " " + e.getMessage(),
                    e.row().orElse(-1));
        }
    }

    private static List<String> describe(List<Object> rows) {
        return rows.stream().map(JavaObjects::describe).toList();
    }

    private static void dump(ArrowData batch, List<String> lines) {
        try (batch) {
            batch.validate();
            dump(RawReader.of(batch), lines);
        }
    }

    /** Lists each array of a tree in full, with what lies under its parent's nulls. */
    private static void dump(RawReader array, List<String> lines) {
        lines.add(array.format() + " " + array.offset() + "+" + array.length() + ", nulls: " + array.nullCount());
        if (array.children().isEmpty()) {
            lines.add(RawValues.of(array).toString());
        } else {
            lines.add(array.nullCount() == 0 ? "" : array.bits(0, array.length()));
        }
        if (List.of("+l", "+L", "+m").contains(array.format())) {
            int width = array.format().equals("+L") ? Long.BYTES : Integer.BYTES;
            lines.add(Arrays.toString(array.bytes(1, (array.length() + 1) * width)));
        }
        array.children().forEach(child -> dump(child, lines));
    }
}

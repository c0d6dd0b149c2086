package dev.arrowsmith.types.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.processor.Build;
import dev.arrowsmith.spi.codec.RecordView;
import dev.arrowsmith.spi.codec.RecordWriter;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.RawValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random nested records give the arrays, records and errors that {@link RowModel} says. The properties
 * {@code arrowsmith.firstSeed} and {@code arrowsmith.seeds} try other records.
 */
class RandomRecordsTest {
    /** The last spans several blocks. */
    private static final List<Integer> SIZES = List.of(0, 1, 9, 40, 1100);

    private static final int FAULTY_BATCHES = 12;

    private static JavaObjects objects;
    private static int faultyBatches;
    private static int refusedBatches;

    private Type.Struct record;
    private Random random;
    private Class<?> generated;
    private ArrowCodec<Object> codec;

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
        for (int size : SIZES) {
            List<Object> values = new RandomValues(random, 0).list(record, size);
            List<RowModel> models = values.stream()
                    .map(value -> RowModel.ofExport(record, value))
                    .toList();
            List<Object> rows = toJava(values);

            assertStored(codec.export(rows), models);
            assertStored(codec.exportStream(rows, 700).readAll(), models);
            assertRead(codec.importRows(codec.export(rows)), models);
            assertRead(
                    codec.importRows(
                            new RandomEncodings(random).batch(record, values).toData()),
                    models);

            ArrowCodec<ArrowRow> untyped = ArrowRow.codec(codec.field());
            assertStored(
                    untyped.export(untyped.importRows(
                            new RandomEncodings(random).batch(record, values).toData())),
                    models);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @SuppressWarnings("unchecked") // It is given only its own records.
    void faultyRowsOnExport(int seed) throws ReflectiveOperationException {
        load(seed);
        for (int round = 0; round < FAULTY_BATCHES; round++) {
            List<Object> values = faultyValues(round);
            List<RowModel> models = values.stream()
                    .map(value -> RowModel.ofExport(record, value))
                    .toList();
            List<Object> rows = toJava(values);

            int sound = soundRowsOf(models);
            if (sound < rows.size()) {
                assertRefuses(models.get(sound), sound, () -> codec.export(rows).close());
                assertRefuses(
                        models.get(sound),
                        sound,
                        () -> codec.exportStream(rows, 100).readAll().close());
            }
            assertStored(codec.export(rows.subList(0, sound)), models.subList(0, sound));

            List<RowModel> kept = new ArrayList<>();
            try (RecordWriter<Object> writer =
                    (RecordWriter<Object>) generated.getMethod("writer").invoke(null)) {
                for (int i = 0; i < rows.size(); i++) {
                    Object row = rows.get(i);
                    if (models.get(i).faults.isEmpty()) {
                        writer.add(row);
                        kept.add(models.get(i));
                    } else if (row != null) {
                        assertRefuses(models.get(i), kept.size(), () -> writer.add(row));
                    }
                }
                assertStored(writer.export(), kept);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void faultyRowsOnImport(int seed) throws ReflectiveOperationException {
        load(seed);
        for (int round = 0; round < FAULTY_BATCHES; round++) {
            List<Object> values = faultyValues(round);
            List<RowModel> models = values.stream()
                    .map(value -> RowModel.ofImport(record, value))
                    .toList();
            RawArray batch = new RandomEncodings(random).batch(record, values);

            int sound = soundRowsOf(models);
            if (sound < models.size()) {
                List<Object> streamed = new ArrayList<>();
                assertRefuses(models.get(sound), sound, () -> codec.importRows(batch.toData()));
                assertRefuses(
                        models.get(sound),
                        sound,
                        () -> codec.importStream(RawStream.of(batch).toStream()).forEach(streamed::add));
                assertRead(streamed, models.subList(0, sound));
            }
            assertRead(codec.importRows(batch.copy().slice(0, sound).toData()), models.subList(0, sound));
            if (!values.contains(null)) {
                assertViewed(batch, models);
            }
        }
    }

    private void assertViewed(RawArray batch, List<RowModel> models) throws ReflectiveOperationException {
        try (RecordView<?> view =
                (RecordView<?>) generated.getMethod("view", ArrowData.class).invoke(null, batch.toData())) {
            for (int i = 0; i < models.size(); i++) {
                int row = i;
                if (models.get(i).faults.isEmpty()) {
                    assertRead(List.of(view.row(row)), List.of(models.get(i)));
                } else {
                    // Rows that share a dictionary's value or a run are all named as the first of them.
                    assertThatThrownBy(() -> view.row(row)).isInstanceOfSatisfying(ArrowException.class, error -> {
                        assertThat(error.code()).as("%s", error).isIn(models.get(row).faults);
                        assertThat(error.row().orElseThrow()).isLessThanOrEqualTo(row);
                        assertThat(models.get((int) error.row().orElseThrow()).faults)
                                .contains(error.code());
                    });
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // It is given only its own records.
    private void load(int seed) throws ReflectiveOperationException {
        record = new RandomRecord(seed).root;
        random = new Random(seed);
        generated = objects.loader().loadClass(record.name() + "Arrow");
        codec = (ArrowCodec<Object>) generated.getField("CODEC").get(null);
    }

    /** The first batch has its faults beyond a block of sound rows. */
    private List<Object> faultyValues(int round) {
        List<Object> values = new ArrayList<>(new RandomValues(random, 0).list(record, round == 0 ? 520 : 2));
        values.addAll(new RandomValues(random, 0.03).list(record, 25));
        return values;
    }

    private static int soundRowsOf(List<RowModel> models) {
        int sound =
                (int) models.stream().takeWhile(model -> model.faults.isEmpty()).count();
        faultyBatches++;
        refusedBatches += sound < models.size() ? 1 : 0;
        return sound;
    }

    private List<Object> toJava(List<Object> values) {
        return values.stream().map(value -> objects.of(record, value)).toList();
    }

    private static void assertRefuses(RowModel model, long row, Runnable call) {
        assertThatThrownBy(call::run).isInstanceOfSatisfying(ArrowException.class, error -> {
            assertThat(error.row()).as("%s", error).hasValue(row);
            assertThat(error.code()).as("%s", error).isIn(model.faults);
        });
    }

    private static void assertStored(ArrowData batch, List<RowModel> models) {
        try (batch) {
            batch.validate();
            assertThat(RawValues.of(batch))
                    .isEqualTo(models.stream().map(RowModel::stored).toList());
        }
    }

    private void assertRead(List<?> rows, List<RowModel> models) {
        assertThat(rows.stream().map(JavaObjects::describe).toList())
                .isEqualTo(models.stream()
                        .map(model -> JavaObjects.describe(objects.of(record, model.value)))
                        .toList());
    }
}

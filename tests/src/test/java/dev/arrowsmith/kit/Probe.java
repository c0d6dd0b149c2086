package dev.arrowsmith.kit;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.RawText;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Reads and writes one column through a generated codec. An import is tried in every physical form that the same
 * values can take, so each expectation holds for slices, dictionaries, runs, streams and unaligned buffers too.
 */
public final class Probe<T> {
    private final Function<ArrowData, List<T>> importer;
    private final Function<ArrowStream, List<T>> streamer;
    private final Function<List<T>, ArrowData> exporter;
    private final Function<List<T>, ArrowStream> streamExporter;

    private <R> Probe(ArrowCodec<R> codec, Function<T, R> wrap, Function<R, T> unwrap) {
        importer = data -> codec.importRows(data).stream().map(unwrap).toList();
        streamer = stream -> codec.importStream(stream).map(unwrap).toList();
        exporter = values -> codec.export(values.stream().map(wrap).toList());
        streamExporter = values -> codec.exportStream(values.stream().map(wrap));
    }

    public static <R, T> Probe<T> of(ArrowCodec<R> codec, Function<T, R> wrap, Function<R, T> unwrap) {
        return new Probe<>(codec, wrap, unwrap);
    }

    public List<T> read(ArrowData batch) {
        return importer.apply(batch);
    }

    public List<T> read(ArrowStream stream) {
        return streamer.apply(stream);
    }

    public ArrowData write(List<T> values) {
        return exporter.apply(values);
    }

    public ArrowStream stream(List<T> values) {
        return streamExporter.apply(values);
    }

    /** Asserts that each run of a column's rows reads as those values, wherever its offset stands. */
    public void reads(RawArray column, Object... values) {
        List<Object> expected = Arrays.asList(values);
        int rows = expected.size();
        assertThat(column.length()).isEqualTo(rows);
        for (RawArray form : forms(column)) {
            expect(read(batch(form).toData()), expected, form);
            expect(read(RawStream.of(batch(form).allocator(Probe::unaligned)).toStream()), expected, form);
            for (int from = 0; from <= rows; from++) {
                for (int to = from; to <= rows; to++) {
                    for (int onChild : new int[] {0, from / 2, from}) {
                        RawArray batch = batch(form.copy().slice(onChild, rows - onChild))
                                .slice(from - onChild, to - from);
                        expect(read(batch.toData()), expected.subList(from, to), form);
                    }
                }
            }
        }
    }

    /** Asserts that a column is refused in the same words in each of its forms. */
    public void refuses(RawArray column, Code code, String... parts) {
        for (RawArray form : forms(column)) {
            assertFails(code, () -> read(batch(form).toData()), parts).hasMessageStartingWith("Column 'v");
            assertFails(code, () -> read(RawStream.of(batch(form)).toStream()), parts);
        }
    }

    /** Asserts the exact buffers of an export, and that they read back. */
    public void writes(List<T> values, String expected) {
        try (ArrowData batch = write(values)) {
            assertThat(RawText.columns(batch)).isEqualToIgnoringNewLines(expected);
            batch.validate();
            expect(read(batch), new ArrayList<>(values), expected);
        }
    }

    /** Asserts that an export is refused, as a batch and as a stream. */
    public void refusesToWrite(List<T> values, Code code, String... parts) {
        assertFails(code, () -> write(values), parts);
        assertFails(code, stream(values)::readAll, parts);
    }

    public static RawArray batch(RawArray column) {
        return struct(column.copy().name("v")).emptyListAddress(8);
    }

    private static List<RawArray> forms(RawArray column) {
        int rows = (int) column.length();
        Number[] indices = IntStream.range(0, rows).boxed().toArray(Number[]::new);
        Number[] ends = IntStream.rangeClosed(1, rows).boxed().toArray(Number[]::new);
        return List.of(
                column.copy().emptyListAddress(8),
                column.copy().nullCount(-1),
                dictionary(column.copy(), indices),
                runs(column.copy(), ends),
                runs(numbers("C", indices).dictionary(column.copy()), ends));
    }

    /** Gives each buffer an odd address, and an empty one an address that is not mapped. */
    private static MemorySegment unaligned(long size, long alignment) {
        return size == 0
                ? MemorySegment.ofAddress(8)
                : Arena.ofAuto().allocate(size + 1, alignment).asSlice(1);
    }

    private void expect(List<T> actual, List<Object> expected, Object form) {
        assertThat(actual.toArray()).as("%s", form).isEqualTo(expected.toArray());
        if (!expected.isEmpty() && (expected.getFirst() instanceof Set || expected.getFirst() instanceof Map)) {
            assertThat(actual).as("order").hasToString(expected.toString());
        }
    }
}

package dev.arrowsmith.parquet;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows and files that many tests share. */
final class Samples {
    private Samples() {}

    @ArrowRecord
    record Count(long n) {}

    @ArrowRecord
    record Note(@Nullable String text) {}

    enum Side {
        BUY,
        SELL
    }

    record Fill(
            long id,
            Side side,
            @ArrowColumn(precision = 38, scale = 2) BigDecimal price,
            @Nullable Instant placed,
            LocalTime clock,
            Duration waited,
            UUID key,
            List<Note> notes,
            Map<String, Double> fees) {}

    static List<Fill> fills(int count) {
        return LongStream.range(0, count)
                .mapToObj(i -> new Fill(
                        i,
                        i % 2 == 0 ? Side.BUY : Side.SELL,
                        new BigDecimal("1" + "0".repeat(35) + ".25"),
                        i % 3 == 0 ? null : Instant.ofEpochSecond(i, 123_456_789),
                        LocalTime.ofNanoOfDay(i),
                        Duration.ofNanos(-i),
                        new UUID(-i, i),
                        List.of(new Note("é" + i), new Note(null)),
                        Map.of("fee", i / 4.0)))
                .toList();
    }

    static ArrowStream counts(long from, long to) {
        return Samples_CountArrow.exportStream(LongStream.range(from, to).mapToObj(Count::new));
    }

    static List<Long> numbers(ArrowStream stream) {
        return Samples_CountArrow.importStream(stream).map(Count::n).toList();
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    static <T> List<T> read(ArrowCodec<T> codec, Path... paths) {
        return codec.importStream(Parquet.read(paths)).toList();
    }

    /** Reads as a consumer that needs one schema does. */
    static <T> List<T> readAsOne(ArrowCodec<T> codec, Path... paths) {
        ArrowData all = Parquet.read(paths).readAll();
        all.validate();
        return codec.importRows(all);
    }

    static <T> byte[] toBytes(ArrowCodec<T> codec, List<T> rows, ParquetOptions options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Parquet.write(out, codec.exportStream(rows), options);
        return out.toByteArray();
    }

    /** Returns a file of other writers, and skips the test if there are none. */
    static Path shared(String name) {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to run this test");
        return Path.of(data, name);
    }

    /** Returns every file at any depth, hidden ones too. */
    static List<Path> files(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

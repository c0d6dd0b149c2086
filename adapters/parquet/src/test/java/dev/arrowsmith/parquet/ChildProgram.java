package dev.arrowsmith.parquet;

import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Programs that tests run in a JVM of their own, to cap its memory or its files, or to kill it. */
final class ChildProgram {
    private ChildProgram() {}

    @ArrowRecord
    record Event(long n, int shard, String text) {}

    /** Starts a program under a shell's limit, such as {@code -n 200}, unless that is empty. */
    static Process start(String limit, String heap, Class<?> main, Object... arguments) throws IOException {
        List<String> flags = List.of(
                "-Xmx" + heap,
                "-XX:-UsePerfData",
                "-Darrowsmith.memory.limit=160m",
                "-Darrowsmith.testdata=" + System.getProperty("arrowsmith.testdata", ""));
        ProcessBuilder jvm = ChildJvm.builder(
                flags,
                main.getName(),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        if (!limit.isEmpty()) {
            jvm.command().addAll(0, List.of("bash", "-c", "ulimit " + limit + " && exec \"$@\"", "-"));
        }
        return jvm.start();
    }

    /** Returns what a program printed, if it ends well and by itself. */
    static String output(Process process) {
        return ChildJvm.output(process, Duration.ofSeconds(170)).strip();
    }

    /** Takes {@code file} or {@code folder}, the path, the first and last row, the shards, and the letters of a row. */
    public static void main(String[] arguments) {
        Path path = Path.of(arguments[1]);
        long from = Long.parseLong(arguments[2]);
        long to = Long.parseLong(arguments[3]);
        int shards = Integer.parseInt(arguments[4]);
        String padding = "x".repeat(Integer.parseInt(arguments[5]));
        // No codec has a native library to unpack, which a limit on file sizes would stop.
        ParquetOptions options = ParquetOptions.defaults()
                .compression(padding.isEmpty() ? ParquetCompression.NONE : ParquetCompression.SNAPPY);
        try (RecordSink<Event> out = arguments[0].equals("file")
                ? Parquet.writer(path, ChildProgram_EventArrow.CODEC, options)
                : Parquet.folderWriter(path, ChildProgram_EventArrow.CODEC, options.partitionBy("shard"))) {
            for (long n = from; n < to; n++) {
                out.add(new Event(n, (int) (n % shards), n + padding));
                if (shards == 2 && n % 1000 == 999) {
                    out.flush();
                }
            }
            out.finish();
        } catch (UncheckedIOException e) {
            System.out.println(e.getMessage());
            return;
        }
        System.out.println(ChildProgram_EventArrow.importStream(Parquet.read(path))
                .filter(event -> event.n() >= from && event.n() < to)
                .count());
    }
}

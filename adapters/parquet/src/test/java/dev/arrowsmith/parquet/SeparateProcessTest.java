package dev.arrowsmith.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Writers that run out of room, are killed, share a folder, or have little memory. */
@DisabledOnOs(OS.WINDOWS)
class SeparateProcessTest {
    @TempDir
    Path folder;

    private static Process write(String limit, Object... arguments) throws IOException {
        return ChildProgram.start(limit, "256m", ChildProgram.class, arguments);
    }

    @Test
    void aWriteThatRunsOutOfRoomLeavesTheOldFileAndOnlyWholeOnes() throws Exception {
        Path file = folder.resolve("old");
        Parquet.write(file, Samples.counts(7, 8));
        assertThat(ChildProgram.output(write("-f 100", "file", file, 0, 50_000, 1, 0)))
                .contains("Cannot write", "File too large");
        assertThat(ChildProgram.output(write("-f 100", "folder", folder, 0, 50_000, 3, 0)))
                .contains("Cannot write", "File too large");
        assertThat(Samples.files(folder)).containsExactly(file);
        assertThat(Samples.numbers(Parquet.read(folder))).containsExactly(7L);
    }

    @Test
    @Timeout(60)
    void aKilledWriterLeavesTheOldFileAndOnlyWholeOnes() throws Exception {
        Path file = Files.createDirectory(folder.resolve("single")).resolve("old");
        Parquet.write(file, Samples.counts(7, 8));
        killOnce(
                write("", "file", file, 0, Long.MAX_VALUE, 2, 0),
                () -> Samples.files(file.getParent()).getFirst().toFile().length() > 50_000);
        assertThat(Samples.numbers(Parquet.read(file.getParent()))).containsExactly(7L);

        Path lake = Files.createDirectory(folder.resolve("lake"));
        killOnce(
                write("", "folder", lake, 0, Long.MAX_VALUE, 2, 0),
                () -> Parquet.scan(lake).rowCount() > 5000);
        List<Long> kept = Samples.numbers(Parquet.read(lake));
        assertThat(kept.size() % 500).isZero();
        assertThat(kept.stream().sorted().limit(5000)).isEqualTo(Samples.range(0, 5000));
    }

    private static void killOnce(Process process, Supplier<Boolean> isUnderWay) throws InterruptedException {
        try {
            while (!isUnderWay.get()) {
                assertThat(process.isAlive()).isTrue();
                Thread.sleep(10);
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void twoProcessesAddToOneFolder() throws Exception {
        Process first = write("", "folder", folder, 0, 40_000, 2, 0);
        Process second = write("", "folder", folder, 40_000, 80_000, 2, 0);
        assertThat(List.of(ChildProgram.output(first), ChildProgram.output(second)))
                .containsOnly("40000");
        assertThat(Samples.numbers(Parquet.read(folder)).stream().sorted()).isEqualTo(Samples.range(0, 80_000));
    }

    @Test
    void largeRowsNeedNoMoreMemory() throws Exception {
        assertThat(ChildProgram.output(write("", "file", folder.resolve("a"), 0, 40_000, 1, 10_000)))
                .isEqualTo("40000");
    }

    @Test
    @Tag("slow")
    void twoGigabytesOfThemNeither() throws Exception {
        assertThat(ChildProgram.output(write("", "file", folder.resolve("a"), 0, 200_000, 1, 10_000)))
                .isEqualTo("200000");
    }

    @Test
    void manyPartitionsNeedFewOpenFiles() throws Exception {
        assertThat(ChildProgram.output(write("-n 200", "folder", folder, 0, 20_000, 500, 0)))
                .isEqualTo("20000");
    }

    @Test
    @Tag("slow")
    void tenThousandOfThemToo() throws Exception {
        assertThat(ChildProgram.output(write("-n 200", "folder", folder, 0, 300_000, 10_000, 0)))
                .isEqualTo("300000");
    }
}

package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file that another program changes gives the version that was opened, or an error that says so. */
class IpcChangingFileTest {
    private static final int ROWS = 100_000;

    @TempDir
    Path folder;

    private Path path() {
        return folder.resolve("data.arrow");
    }

    @ParameterizedTest
    @EnumSource(names = {"FILE", "STREAM"})
    void aRewriteOfTheSameSizeIsAnError(Form form) throws IOException {
        form.write(path(), NumArrow.exportStream(Collections.nCopies(ROWS, new Num(-1L))), Compression.NONE);
        byte[] other = Files.readAllBytes(path());
        for (Way way : List.of(Way.PATH, Way.OPEN)) {
            form.write(path(), Num.range(ROWS, 8192), Compression.NONE);
            assertThat(path()).hasSize(other.length);
            Iterator<Num> rows = NumArrow.importStream(way.read(path())).iterator();
            List<Long> seen = new ArrayList<>(List.of(rows.next().n()));

            Files.write(path(), other, StandardOpenOption.WRITE);

            assertFails(Code.STREAM, () -> rows.forEachRemaining(row -> seen.add(row.n())), "changed while");
            assertThat(seen).isEqualTo(LongStream.range(0, 8192).boxed().toList());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTruncationIsTheSameErrorAndSparesWhatWasRead(Compression compression) throws IOException {
        ArrowIpc.write(path(), Num.range(ROWS, ROWS / 2), compression);
        try (ArrowStream stream = ArrowIpc.read(path());
                ArrowFile file = ArrowIpc.open(path())) {
            ArrowData first = stream.next();

            Files.write(path(), new byte[0]);

            assertThat(NumArrow.importRows(first).getLast()).isEqualTo(new Num(ROWS / 2 - 1L));
            assertFails(Code.STREAM, stream::next, path().toString(), "changed while");
            assertFails(Code.STREAM, () -> file.batch(1), "changed while");
        }
    }

    @Test
    void aFileThatIsDeletedStaysReadable() throws IOException {
        ArrowIpc.write(path(), Num.range(ROWS, 8192));
        ArrowStream stream = ArrowIpc.read(path());

        Files.delete(path());

        assertThat(Num.values(stream)).hasSize(ROWS);
    }

    @Test
    void anInterruptFailsOnlyItsOwnCall() {
        ArrowIpc.write(path(), Num.range(ROWS, ROWS / 2));
        try (ArrowFile file = ArrowIpc.open(path())) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> file.batch(0)).isInstanceOf(UncheckedIOException.class);
            assertThat(Thread.interrupted()).isTrue();

            assertThat(NumArrow.importRows(file.batch(0))).hasSize(ROWS / 2);
        }
    }

    @Test
    void onlyTheChosenColumnsAreRead() {
        try (ArrowData numbers = Num.range(ROWS, ROWS).readAll();
                ArrowData words = WordArrow.export(Collections.nCopies(ROWS, new Word("w".repeat(80))))) {
            ArrowIpc.write(
                    path(), ArrowStream.of(ArrowData.batch(List.of("word", "n"), words.child(0), numbers.child(0))));
        }
        try (ArrowFile file = ArrowIpc.open(path());
                ArrowData chosen = file.stream("n").readAll()) {
            assertThat(chosen.length()).isEqualTo(ROWS);
            assertThat(ArrowMemory.liveBytes()).isLessThan(20L * ROWS);
        }
    }
}

package dev.arrowsmith.files;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows that are pushed into a sink, and bytes that are pulled from an input. */
class IpcWriterTest {
    @TempDir
    Path folder;

    private Path path() {
        return folder.resolve("data.arrow");
    }

    @ParameterizedTest
    @EnumSource
    void aFileAppearsAtTheFinishWithoutTheRowsThatFailed(Compression compression) {
        List<String> words = IntStream.range(0, 20_000).mapToObj(i -> "w" + i).toList();
        try (RecordSink<Word> out = ArrowIpc.writer(path(), WordArrow.CODEC, compression)) {
            out.add(new Word(words.getFirst()));
            assertFails(Code.VALUE, () -> out.add(new Word("\uD800")), "word");
            out.flush();
            out.addAll(words.stream().skip(1).map(Word::new).toList());
            assertThat(path()).doesNotExist();

            assertThat(out.finish()).isEqualTo(words.size());
        }
        assertThat(folder.toFile().list()).containsExactly("data.arrow");
        assertThat(Word.values(ArrowIpc.read(path()))).isEqualTo(words);
    }

    @Tag("peers")
    @Test
    void pyarrowReadsBothFormatsWithAndWithoutRows() throws IOException {
        for (List<Num> rows : List.of(List.<Num>of(), List.of(new Num(1L), new Num(null)))) {
            try (OutputStream bytes = Files.newOutputStream(folder.resolve("data.arrows"));
                    RecordSink<Num> stream = ArrowIpc.writer(bytes, NumArrow.CODEC);
                    RecordSink<Num> file = ArrowIpc.writer(path(), NumArrow.CODEC)) {
                stream.addAll(rows);
                file.addAll(rows);
                assertThat(stream.finish()).isEqualTo(file.finish());
            }
            try (Python python = Peers.python(path())) {
                assertThat(python.eval("[n for p in (path, path + 's') for b in read(p)[1] for n in b[0].to_pylist()]"))
                        .isEqualTo(rows.isEmpty() ? "[]" : "[1, None, 1, None]");
            }
        }
    }

    @Test
    void aSinkThatIsNotFinishedLeavesTheOldFile() {
        ArrowIpc.write(path(), Num.range(2, 2));
        RecordSink<Num> out = ArrowIpc.writer(path(), NumArrow.CODEC);
        out.add(new Num(7L));
        out.flush();

        assertFails(Code.STATE, out::close, "finish()", path().toString());

        assertThat(folder.toFile().list()).containsExactly("data.arrow");
        assertThat(Num.values(ArrowIpc.read(path()))).containsExactly(0L, 1L);
    }

    @Test
    void aFlushSendsABatchAndAnAbortCutsTheStream() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (RecordSink<Num> out = ArrowIpc.writer(bytes, NumArrow.CODEC)) {
            out.add(new Num(7L));
            out.flush();
            try (ArrowStream soFar = ArrowIpc.read(bytes.toByteArray())) {
                assertThat(NumArrow.importRows(soFar.next())).containsExactly(new Num(7L));
            }
            out.abort();
        }
        assertFails(Code.LAYOUT, () -> Num.values(ArrowIpc.read(bytes.toByteArray())), "Truncated");
    }

    @Test
    void anOutputThatFailsEndsTheSink() throws IOException {
        OutputStream bytes = OutputStream.nullOutputStream();
        RecordSink<Num> out = ArrowIpc.writer(bytes, NumArrow.CODEC);
        out.add(new Num(7L));
        bytes.close();

        assertThatThrownBy(out::flush).isInstanceOf(UncheckedIOException.class);
        assertFails(Code.STATE, out::finish, "aborted");
        assertThatThrownBy(() -> ArrowIpc.writer(bytes, NumArrow.CODEC)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void anInputHasTheBytesOfTheStreamAndReleasesItsRowsAtTheEnd() throws IOException {
        InputStream in = ArrowIpc.asInputStream(Num.range(1000, 300));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            bytes.write(next);
        }

        assertThat(bytes.toByteArray()).isEqualTo(ArrowIpc.toBytes(Num.range(1000, 300)));
        assertThat(in.read()).isEqualTo(-1);
    }

    @Test
    void anInputPullsRowsOnlyAsItIsRead() throws IOException {
        AtomicLong pulled = new AtomicLong();
        InputStream in = ArrowIpc.asInputStream(
                NumArrow.exportStream(Stream.generate(() -> new Num(pulled.incrementAndGet())), 100));
        try (in) {
            assertThat(in.readNBytes(1500)).hasSize(1500);
            assertThat(pulled).hasValue(200);
        }
        assertThatThrownBy(in::read).isInstanceOf(IOException.class);
    }

    @Test
    void anInputWhoseSourceFailsNeverEnds() {
        RuntimeException failure = new IllegalStateException("source");
        InputStream in = ArrowIpc.asInputStream(
                NumArrow.exportStream(Stream.of(new Num(7L)).onClose(() -> {
                    throw failure;
                })));

        assertThatThrownBy(in::readAllBytes).isSameAs(failure);
        assertThatThrownBy(in::read).isSameAs(failure);
    }
}

package dev.arrowsmith.files;

import static dev.arrowsmith.files.Crafted.END;
import static dev.arrowsmith.files.Crafted.LONGS;
import static dev.arrowsmith.files.Crafted.TEXTS;
import static dev.arrowsmith.files.Crafted.WORDS;
import static dev.arrowsmith.files.Crafted.indexBatch;
import static dev.arrowsmith.files.Crafted.join;
import static dev.arrowsmith.files.Crafted.letters;
import static dev.arrowsmith.files.Crafted.longBatch;
import static dev.arrowsmith.files.Crafted.schema;
import static dev.arrowsmith.files.Crafted.words;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where bytes start and end: streams that are cut or appended, and bytes of another kind. */
@ParameterizedClass
@EnumSource(Way.class)
class IpcStreamEndTest {
    @Parameter
    Way way;

    @TempDir
    Path folder;

    private ArrowStream read(byte[]... parts) {
        try {
            return way.read(Files.write(Files.createTempFile(folder, "", ".arrow"), join(parts)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] numbers(int count) {
        return ArrowIpc.toBytes(Num.range(count, 2));
    }

    @Test
    void everyPrefixOfOurOwnStreamIsTruncated() {
        byte[] whole = numbers(3);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertFails(Code.LAYOUT, () -> Num.values(read(cut)), "Truncated");
        }
    }

    @Test
    void aStreamThatIsCutStaysSoWhenAnotherFollows() {
        byte[] cut = Arrays.copyOf(numbers(3), numbers(3).length - END.length);

        assertFails(Code.LAYOUT, () -> Num.values(read(cut, numbers(1))), "Truncated");
        assertFails(Code.LAYOUT, () -> Num.values(read(numbers(1), cut)), "Truncated");
    }

    @Test
    void theMarkIsNoPartOfTheSchema() {
        try (ArrowStream stream = read(numbers(1))) {
            assertThat(stream.field()).isEqualTo(NumArrow.field());
        }
    }

    @Test
    void appendedStreamsGiveAllTheirRows() {
        assertThat(Num.values(read(numbers(3), numbers(0), new byte[101], numbers(2), new byte[3])))
                .containsExactly(0L, 1L, 2L, 0L, 1L);
        assertThat(Num.values(read(
                        schema(LONGS),
                        longBatch(7).bytes(),
                        schema(LONGS),
                        longBatch(8).bytes())))
                .containsExactly(7L, 8L);
    }

    @Test
    void eachAppendedStreamHasDictionariesOfItsOwn() {
        byte[] first = join(
                schema(WORDS),
                letters("ab").asDictionary(0, false),
                indexBatch(1).bytes(),
                END);
        byte[] second = join(
                schema(words("word", 5)),
                letters("c").asDictionary(5, false),
                indexBatch(0).bytes(),
                END);

        assertThat(Word.values(read(first, second, first))).containsExactly("b", "c", "b");
        assertFails(
                Code.LAYOUT,
                () -> Word.values(read(first, schema(WORDS), indexBatch(0).bytes())),
                "not been sent");
    }

    @Test
    void anythingElseAfterTheMarkerIsRefused() {
        assertFails(Code.LAYOUT, () -> Num.values(read(numbers(1), schema(TEXTS), END)), "other columns", "word");
        assertFails(Code.LAYOUT, () -> Num.values(read(numbers(1), "Done.".getBytes(UTF_8))), "\"Done.\"");
        assertFails(Code.LAYOUT, () -> Num.values(read(numbers(1), longBatch(7).bytes())), "starts no stream");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 30})
    void appendedFilesAreRefused(int rows) throws IOException {
        Path path = folder.resolve("one");
        ArrowIpc.write(path, Num.range(3, 100));
        byte[] first = Files.readAllBytes(path);
        ArrowIpc.write(path, Num.range(rows, 100));
        byte[] second = Files.readAllBytes(path);

        assertFails(Code.LAYOUT, () -> Num.values(read(first, second)), "several files");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"error\": \"not found\"}", "<!DOCTYPE html>", "{}", "null", "symbol,price"})
    void otherBytesAreShown(String text) {
        assertFails(Code.LAYOUT, () -> read(text.getBytes(UTF_8)), "not Arrow IPC", text);
    }

    @Test
    void aGzipFileIsNoTruncatedStream() throws IOException {
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(numbers(3));
        }
        assertFails(Code.LAYOUT, () -> read(gzip.toByteArray()), "not Arrow IPC", "\\u001F");
    }
}

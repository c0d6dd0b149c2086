package dev.arrowsmith.files;

import static dev.arrowsmith.files.Crafted.END;
import static dev.arrowsmith.files.Crafted.LONGS;
import static dev.arrowsmith.files.Crafted.TEXTS;
import static dev.arrowsmith.files.Crafted.WORDS;
import static dev.arrowsmith.files.Crafted.batch;
import static dev.arrowsmith.files.Crafted.bytes;
import static dev.arrowsmith.files.Crafted.emptyTable;
import static dev.arrowsmith.files.Crafted.field;
import static dev.arrowsmith.files.Crafted.file;
import static dev.arrowsmith.files.Crafted.indexBatch;
import static dev.arrowsmith.files.Crafted.ints;
import static dev.arrowsmith.files.Crafted.join;
import static dev.arrowsmith.files.Crafted.letters;
import static dev.arrowsmith.files.Crafted.longBatch;
import static dev.arrowsmith.files.Crafted.longs;
import static dev.arrowsmith.files.Crafted.schema;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.flatbuf.UnionMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Valid bytes, in the forms that other writers give them. */
@ParameterizedClass
@EnumSource(Way.class)
class IpcVariantsTest {
    private static final int[] NONE = {};
    private static final byte[] ABSENT = {};

    @Parameter
    Way way;

    @TempDir
    Path folder;

    private ArrowStream read(byte[]... parts) throws IOException {
        return way.read(Files.write(Files.createTempFile(folder, "", ".arrow"), join(parts)));
    }

    @Test
    void aFileIsReadThroughItsFooterAlone() throws IOException {
        byte[] batch = longBatch(1, 2).bytes();
        byte[] arrowJs = file(8, LONGS, List.of(batch, END), NONE, new int[] {0});
        byte[] arrowRs = file(64, LONGS, List.of(schema(LONGS), batch, END), NONE, new int[] {1});
        byte[] oldGo = file(8, LONGS, List.of(schema(LONGS), batch), NONE, new int[] {1});
        for (byte[] file : List.of(arrowJs, arrowRs, oldGo)) {
            assertThat(Num.values(read(file))).containsExactly(1L, 2L);
        }
    }

    @Test
    void aStreamNeedsNoMarkers() throws IOException {
        byte[] schema = schema(LONGS);
        byte[] batch = longBatch(1, 2).bytes();
        assertThat(Num.values(read(schema, batch))).containsExactly(1L, 2L);
        assertThat(Num.values(read(withoutMarker(schema), withoutMarker(batch), ints(0))))
                .containsExactly(1L, 2L);
    }

    private static byte[] withoutMarker(byte[] message) {
        return Arrays.copyOfRange(message, 4, message.length);
    }

    @Test
    void aBodyOffItsBoundaryIsAlignedForConsumers() throws IOException {
        try (ArrowData batch =
                        read(withoutMarker(schema(LONGS)), longBatch(7).bytes()).readAll();
                ArrowData column = batch.child("n")) {
            long buffers = column.arrayStruct().get(JAVA_LONG_UNALIGNED, 40);
            MemorySegment pointers = MemorySegment.ofAddress(buffers).reinterpret(16);
            assertThat(pointers.get(JAVA_LONG_UNALIGNED, 8) % 8).isZero();
            assertThat(NumArrow.importRows(batch.slice(0, 1))).containsExactly(new Num(7L));
        }
    }

    @Test
    void compressedBuffersMayBeEmptyOrStoredAsTheyAre() throws IOException {
        for (byte codec : new byte[] {CompressionType.LZ4_FRAME, CompressionType.ZSTD}) {
            for (byte[] data : List.of(ABSENT, longs(0), longs(-1))) {
                byte[] batch = batch(1).node(1, 0)
                        .buffers(data, join(longs(-1), ints(0, 0)), data)
                        .compressed(codec)
                        .bytes();
                assertThat(Word.values(read(schema(TEXTS), batch))).containsExactly("");
            }
        }
    }

    @Test
    void arrow017NamesItsCodecAmongThePairs() throws IOException {
        byte[] batch = batch(2).node(2, 0)
                .buffers(ABSENT, join(longs(16), Zstd.compress(longs(5, 6))))
                .version(MetadataVersion.V4)
                .pair("ARROW:experimental_compression", "ZSTD")
                .bytes();
        assertThat(Num.values(read(schema(LONGS), batch))).containsExactly(5L, 6L);
    }

    @Test
    void aVersion4UnionHasAValiditySlotAndMayLackTypeIds() throws IOException {
        Crafted.Part union = b -> field(
                b,
                "u",
                Type.Union,
                Union.createUnion(b, UnionMode.Sparse, 0),
                0,
                LONGS.applyAsInt(b),
                TEXTS.applyAsInt(b));
        byte[] batch = batch(1).node(1, 0)
                .buffers(ABSENT, bytes(1))
                .node(1, 0)
                .buffers(ABSENT, longs(5))
                .node(1, 0)
                .buffers(ABSENT, ints(0, 3), "abc".getBytes(UTF_8))
                .version(MetadataVersion.V4)
                .bytes();
        try (ArrowData all = read(schema(union), batch).readAll()) {
            assertThat(all.field().children().getFirst().format()).isEqualTo("+us:0,1");
            assertThat(all.toString()).contains("abc");
        }
    }

    @Test
    void eachBatchKeepsTheDictionaryInForce() throws IOException {
        List<ArrowData> batches = new ArrayList<>();
        try (ArrowStream stream = read(
                schema(WORDS),
                batch(1).node(1, 1).buffers(bytes(0), ints(-1)).bytes(),
                letters("ab").asDictionary(0, false),
                indexBatch(1).bytes(),
                letters("c").asDictionary(0, true),
                letters("d").asDictionary(0, true),
                indexBatch(3, 2, 0).bytes(),
                letters("z").asDictionary(0, false),
                indexBatch(0).bytes())) {
            assertThat(stream.field().children().getFirst().format()).isEqualTo("i");
            for (ArrowData batch = stream.next(); batch != null; batch = stream.next()) {
                batches.add(batch);
            }
        }
        assertThat(batches.stream()
                        .flatMap(batch -> WordArrow.importRows(batch).stream())
                        .map(Word::word))
                .containsExactly(null, "b", "d", "c", "a", "z");
    }

    @Test
    void twoFieldsMayShareADictionary() throws IOException {
        byte[] batch = indexBatch(0).node(1, 0).buffers(ABSENT, ints(1)).bytes();
        ArrowStream stream =
                read(schema(Crafted.words("other", 0), WORDS), letters("ab").asDictionary(0, false), batch);
        assertThat(Word.values(stream)).containsExactly("b");
    }

    @Test
    void aDictionaryMayComeBeforeTheOneWithinIt() throws IOException {
        Crafted.Part outer =
                b -> field(b, "s", Type.Struct_, emptyTable(b), Crafted.encoding(b, 1), WORDS.applyAsInt(b));
        byte[] structs = batch(1).node(1, 0)
                .buffers(ABSENT)
                .node(1, 0)
                .buffers(ABSENT, ints(1))
                .asDictionary(1, false);
        try (ArrowData all = read(
                        schema(outer),
                        structs,
                        letters("xQ").asDictionary(0, false),
                        indexBatch(0).bytes())
                .readAll()) {
            assertThat(all.toString()).contains("Q");
        }
    }

    @Test
    void aFileMayExtendADictionaryButNotReplaceIt() throws IOException {
        for (boolean delta : new boolean[] {true, false}) {
            List<byte[]> messages = List.of(
                    indexBatch(1).bytes(),
                    letters("a").asDictionary(0, false),
                    letters("b").asDictionary(0, delta));
            byte[] file = file(8, WORDS, messages, new int[] {1, 2}, new int[] {0});
            if (delta) {
                assertThat(Word.values(read(file))).containsExactly("b");
            } else {
                assertFails(Code.LAYOUT, () -> Word.values(read(file)), "Column 'word'", "replaced");
            }
        }
    }

    @Test
    void bytesUnderANullNeedNotBeText() throws IOException {
        byte[] batch = batch(2).node(2, 1)
                .buffers(bytes(2), ints(0, 1, 3), bytes(0xFF, 0xC3, 0xA9))
                .bytes();
        assertThat(Word.values(read(schema(TEXTS), batch))).containsExactly(null, "é");
    }
}

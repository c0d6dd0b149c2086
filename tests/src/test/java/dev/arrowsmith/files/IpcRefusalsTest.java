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
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.github.luben.zstd.Zstd;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Bytes that break the format. No consumer reads them here, so each refusal is the reader's own. */
@ParameterizedClass
@EnumSource(Way.class)
@Timeout(20)
class IpcRefusalsTest {
    private static final byte[] ABSENT = {};

    @Parameter
    Way way;

    @TempDir
    Path folder;

    private void assertRefused(Code code, String message, byte[]... parts) throws IOException {
        Path path = Files.write(folder.resolve("bad"), join(parts));
        assertFails(
                code,
                () -> {
                    try (ArrowStream stream = way.read(path)) {
                        for (ArrowData batch = stream.next(); batch != null; batch = stream.next()) {
                            batch.close();
                        }
                    }
                },
                message);
    }

    @Test
    void everyPrefixOfAFileIsTruncated() throws IOException {
        Path whole = folder.resolve("whole");
        ArrowIpc.write(whole, Num.range(3, 2));
        byte[] file = Files.readAllBytes(whole);
        for (int length = 0; length < file.length; length++) {
            assertRefused(Code.LAYOUT, "Truncated", Arrays.copyOf(file, length));
        }
    }

    @Test
    void everyPrefixOfAStreamIsTruncatedUnlessItEndsBetweenMessages() throws IOException {
        List<byte[]> messages = List.of(
                schema(WORDS),
                letters("ab").asDictionary(0, false),
                indexBatch(1, 0).bytes(),
                END);
        byte[] before = {};
        for (byte[] message : messages) {
            for (int length = 1; length < message.length; length++) {
                assertRefused(Code.LAYOUT, "Truncated", before, Arrays.copyOf(message, length));
            }
            before = join(before, message);
            assertThat(Way.drain(way.read(Files.write(folder.resolve("whole"), before))))
                    .isEqualTo(messages.indexOf(message) < 2 ? 0 : 2);
        }
    }

    @Test
    void lengthsThatNoBytesBackAreTruncated() throws IOException {
        byte[] magic = "ARROW1".getBytes(UTF_8);
        assertRefused(Code.LAYOUT, "Truncated", magic, new byte[50], ints(Integer.MAX_VALUE - 3), magic);
        assertRefused(
                Code.LAYOUT,
                "Truncated",
                schema(LONGS),
                longBatch(1).claimingBody(1L << 42).bytes());
        assertRefused(Code.LAYOUT, "past the limit of 134217728", ints(-1, Integer.MAX_VALUE));
        assertRefused(Code.LAYOUT, "not Arrow IPC", "symbol,price\n".getBytes(UTF_8));
    }

    @Test
    void aPrefixMustBeTheSizeOfItsFrame() throws IOException {
        ByteArrayOutputStream lz4 = new ByteArrayOutputStream();
        try (OutputStream out = new LZ4FrameOutputStream(lz4)) {
            out.write(longs(1, 2));
        }
        Map.of(CompressionType.LZ4_FRAME, lz4.toByteArray(), CompressionType.ZSTD, Zstd.compress(longs(1, 2)))
                .forEach((codec, frame) -> assertThatCode(() -> {
                            for (long prefix : new long[] {8, 24, -2, 1L << 42}) {
                                byte[] batch = batch(1).node(1, 0)
                                        .buffers(ABSENT, join(longs(prefix), frame))
                                        .compressed(codec)
                                        .bytes();
                                assertRefused(Code.LAYOUT, "Column 'n': ", schema(LONGS), batch);
                            }
                        })
                        .doesNotThrowAnyException());
    }

    @Test
    void buffersMustHoldTheirRows() throws IOException {
        assertRefused(
                Code.OFFSET,
                "has 8 bytes, but needs 2 x 8",
                schema(LONGS),
                batch(2).node(2, 0).buffers(ABSENT, longs(1)).bytes());
        assertRefused(
                Code.OFFSET,
                "outside the body",
                schema(LONGS),
                batch(1).node(1, 0).buffers(ABSENT).bufferAt(0, 8).bytes());
        assertRefused(
                Code.SHAPE,
                "its batch has 2",
                schema(LONGS),
                batch(2).node(1, 0).buffers(ABSENT, longs(1)).bytes());
        assertRefused(
                Code.NULL,
                "a bitmap of 0 bytes",
                schema(LONGS),
                batch(1).node(1, 1).buffers(ABSENT, longs(1)).bytes());
        assertRefused(
                Code.LAYOUT,
                "bitmap has 0 nulls",
                schema(LONGS),
                batch(1).node(1, 1).buffers(bytes(1), longs(1)).bytes());
        assertRefused(Code.OFFSET, "has 1 bytes, but needs 9", schema(TEXTS), texts(ints(0, 1, 9), bytes('a')));
    }

    @Test
    void aFaultNamesItsColumnAndItsRowInTheStream() throws IOException {
        byte[] good = letters("abc").bytes();
        assertRefused(Code.OFFSET, "Column 'word', row 3", schema(TEXTS), good, texts(ints(0, 9, 1), bytes('a')));
        assertRefused(Code.VALUE, "Column 'word', row 4", schema(TEXTS), good, texts(ints(0, 1, 2), bytes('a', 0xFF)));
        assertRefused(Code.VALUE, "Column 'word', row 0", schema(TEXTS), texts(ints(0, 1, 2), bytes(0xC3, 0xA9)));
        byte[] dictionary = letters("ab").asDictionary(0, false);
        assertRefused(
                Code.OFFSET,
                "Column 'word', row 1: found the index 2",
                schema(WORDS),
                dictionary,
                indexBatch(0, 2).bytes());
    }

    private static byte[] texts(byte[] offsets, byte[] data) {
        return batch(2).node(2, 0).buffers(ABSENT, offsets, data).bytes();
    }

    @Test
    void dictionariesMustExistAndBeValid() throws IOException {
        assertRefused(
                Code.LAYOUT, "has not been sent", schema(WORDS), indexBatch(0).bytes());
        assertRefused(
                Code.LAYOUT,
                "no field has the dictionary 7",
                schema(WORDS),
                letters("a").asDictionary(7, false),
                indexBatch(0).bytes());
        byte[] notText =
                batch(1).node(1, 0).buffers(ABSENT, ints(0, 1), bytes(0xFF)).asDictionary(0, false);
        assertRefused(
                Code.VALUE,
                "Column 'word': in its dictionary",
                schema(WORDS),
                notText,
                indexBatch(0).bytes());
        Crafted.Part numbers = b -> field(b, "n", Type.Int, Int.createInt(b, 64, true), Crafted.encoding(b, 0));
        assertRefused(Code.LAYOUT, "shares dictionary 0 with 'word', but not its type", schema(WORDS, numbers));
    }

    @Test
    void viewsMustPointIntoTheirBuffers() throws IOException {
        byte[] data = "aaaaaaaaaaaaaaaaé".getBytes(UTF_8);
        int prefix = 0x61616161;
        assertRefused(
                Code.OFFSET,
                "none of the 1 data buffers",
                schema(IpcRefusalsTest::viewsField),
                views(ints(13, prefix, 0, 6), data));
        assertRefused(
                Code.OFFSET,
                "none of the 1 data buffers",
                schema(IpcRefusalsTest::viewsField),
                views(ints(13, prefix, 1, 0), data));
        assertRefused(Code.VALUE, "UTF-8", schema(IpcRefusalsTest::viewsField), views(ints(17, prefix, 0, 0), data));
        assertRefused(Code.OFFSET, "padded", schema(IpcRefusalsTest::viewsField), views(ints(1, prefix, 0, 0), data));
    }

    private static byte[] views(byte[] views, byte[] data) {
        return batch(views.length / 16)
                .node(views.length / 16, 0)
                .buffers(ABSENT, views, data)
                .viewBuffers(1)
                .bytes();
    }

    @Test
    void aMapHasNoNullKey() throws IOException {
        Crafted.Part entries =
                b -> field(b, "entries", Type.Struct_, emptyTable(b), 0, LONGS.applyAsInt(b), LONGS.applyAsInt(b));
        Crafted.Part map = b -> field(b, "m", Type.Map, emptyTable(b), 0, entries.applyAsInt(b));
        byte[] batch = batch(1).node(1, 0)
                .buffers(ABSENT, ints(0, 1))
                .node(1, 0)
                .buffers(ABSENT)
                .node(1, 1)
                .buffers(bytes(0), longs(0))
                .node(1, 0)
                .buffers(ABSENT, longs(0))
                .bytes();
        assertRefused(Code.NULL, "Column 'm': a map has no null entries or keys", schema(map), batch);
    }

    @Test
    void sharedBytesDoNotMultiplyTheWork() throws IOException {
        byte[] twice = longBatch(1).node(1, 0).buffers(ABSENT).bufferAt(0, 8).bytes();
        assertRefused(Code.OFFSET, "overlaps", schema(LONGS, LONGS), twice);
        List<byte[]> one = List.of(longBatch(new long[1000]).bytes());
        assertRefused(Code.LAYOUT, "overlap", file(8, LONGS, one, new int[0], new int[100]));
        byte[] view = ints(1 << 20, 0, 0, 0);
        byte[] manyViews = join(Collections.nCopies(100_000, view).toArray(byte[][]::new));
        assertRefused(
                Code.LAYOUT,
                "limit of 64 times",
                schema(IpcRefusalsTest::viewsField),
                views(manyViews, join(new byte[1 << 20], bytes(0xFF))));
    }

    @Test
    void fieldsThatShareChildrenOrTextMeetTheLimits() throws IOException {
        assertRefused(Code.LAYOUT, "share children", schema(b -> nest(b, 60, 2)));
        assertRefused(Code.LAYOUT, "deeper than the limit of 64", schema(b -> nest(b, 10_000, 1)));
        Crafted.Part sharedText = b -> {
            int[] children = new int[1000];
            Arrays.fill(children, field(b, "x".repeat(1 << 20), Type.Null, emptyTable(b), 0));
            return field(b, "s", Type.Struct_, emptyTable(b), 0, children);
        };
        assertRefused(Code.LAYOUT, "limit of 67108864 bytes", schema(sharedText));
    }

    private static int nest(FlatBufferBuilder b, int depth, int sameChildren) {
        int field = LONGS.applyAsInt(b);
        for (int level = 0; level < depth; level++) {
            int[] children = new int[sameChildren];
            Arrays.fill(children, field);
            field = field(b, "s", Type.Struct_, emptyTable(b), 0, children);
        }
        return field;
    }

    @Test
    void aFieldThatIsItsOwnChildMeetsTheLimits() throws IOException {
        byte[] schema = schema(b -> {
            int mark = 0x7777_7777;
            b.startVector(4, 1, 4);
            b.putInt(mark);
            int children = b.endVector();
            return org.apache.arrow.flatbuf.Field.createField(b, 0, true, Type.Struct_, emptyTable(b), 0, children, 0);
        });
        ByteBuffer bytes = ByteBuffer.wrap(schema).order(LITTLE_ENDIAN);
        Schema table = (Schema) Message.getRootAsMessage(bytes.position(8)).header(new Schema());
        int mark = new String(schema, ISO_8859_1).indexOf("wwww");
        // The offset that makes the child the parent is the one at which it has a child again.
        for (int offset = -4;
                bytes.getInt(mark) > 0 || table.fields(0).children(0).typeType() != Type.Struct_;
                offset -= 4) {
            bytes.putInt(mark, offset);
            try {
                table.fields(0).children(0).typeType();
            } catch (IndexOutOfBoundsException e) {
                bytes.putInt(mark, 1);
            }
        }
        assertRefused(Code.LAYOUT, "cycle", schema);
    }

    @Test
    void aNameThatACStringCannotCarryIsRefused() throws IOException {
        assertRefused(Code.LAYOUT, "NUL", schema(b -> field(b, "a\0b", Type.Null, emptyTable(b), 0)));
    }

    private static int viewsField(FlatBufferBuilder b) {
        return field(b, "word", Type.Utf8View, emptyTable(b), 0);
    }
}

package dev.arrowsmith.parquet;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.logging.LogManager;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file gives valid data or an {@link ArrowException}, in little time and memory, and leaves nothing live. */
class DamagedFileTest {
    private static final int MAX_SEED_BYTES = 20_000;
    private static final byte[] TELLING = {0, 1, -1, 0x7F, -128, 0x15, 0x19, 0x1C};

    @Test
    void aQuickShare() throws Exception {
        survives(0, 3000);
    }

    /** Its count of values overflows, on which Hardwood's decoder would spin. */
    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aRunOfTooManyValuesIsRefused() {
        List<Samples.Note> notes = IntStream.range(0, 64)
                .mapToObj(i -> new Samples.Note(i % 2 == 0 ? null : "x"))
                .toList();
        byte[] file = Samples.toBytes(
                Samples_NoteArrow.CODEC, notes, ParquetOptions.defaults().compression(ParquetCompression.NONE));
        int header = HexFormat.of().formatHex(file).indexOf("11aaaaaaaa") / 2;
        ByteBuffer.wrap(file).put(header, HexFormat.of().parseHex("ffffffff03"));
        assertFails(Code.LAYOUT, () -> Parquet.read(file).readAll(), "Column 'text'", "too many values");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aHundredThousand(int quarter) throws Exception {
        survives(25_000 * quarter, 25_000 * (quarter + 1));
    }

    private static void survives(int from, int to) throws Exception {
        assertThat(ChildProgram.output(ChildProgram.start("", "128m", DamagedFileTest.class, from, to)))
                .matches("[1-9]\\d* read, [1-9]\\d* refused");
    }

    /** Takes the first and last seed. */
    public static void main(String[] arguments) throws IOException {
        // Hardwood warns of each unknown field, which would fill the pipe.
        LogManager.getLogManager().reset();
        List<byte[]> files = wholeFiles();
        int[] outcomes = new int[2];
        for (int seed = Integer.parseInt(arguments[0]); seed < Integer.parseInt(arguments[1]); seed++) {
            long start = System.nanoTime();
            try {
                outcomes[isRead(damage(files.get(seed % files.size()).clone(), new Random(seed)), seed) ? 0 : 1]++;
                assertThat(ArrowMemory.liveBytes() + ArrowMemory.liveExports())
                        .as("live")
                        .isZero();
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
            } catch (Throwable e) {
                throw new AssertionError("Seed " + seed, e);
            }
        }
        System.out.println(outcomes[0] + " read, " + outcomes[1] + " refused");
    }

    private static List<byte[]> wholeFiles() throws IOException {
        List<byte[]> files = new ArrayList<>();
        for (ParquetCompression compression : ParquetCompression.values()) {
            files.add(Samples.toBytes(
                    Samples_FillArrow.CODEC,
                    Samples.fills(20),
                    ParquetOptions.defaults().compression(compression).rowGroupRows(15)));
        }
        // Our own pages have checksums. Those of other writers let the damage reach the decoders.
        String data = System.getProperty("arrowsmith.testdata", "");
        for (String name : data.isEmpty() ? List.<String>of() : List.of("parquet-testing", "parquet-writers")) {
            for (Path file : Samples.files(Path.of(data, name))) {
                if (file.toString().endsWith(".parquet") && Files.size(file) < MAX_SEED_BYTES) {
                    files.add(Files.readAllBytes(file));
                }
            }
        }
        return files;
    }

    private static byte[] damage(byte[] file, Random random) {
        int footer = ByteBuffer.wrap(file).order(LITTLE_ENDIAN).getInt(file.length - 8);
        int end = random.nextBoolean() ? file.length : file.length - 8 - footer;
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            int at = random.nextInt(end);
            int length = Math.min(1 + random.nextInt(8), end - at);
            switch (random.nextInt(5)) {
                case 0 -> file[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> file[at] = TELLING[random.nextInt(TELLING.length)];
                case 2 -> file[at] = (byte) random.nextInt();
                case 3 -> Arrays.fill(file, at, at + length, (byte) -1);
                default -> System.arraycopy(file, random.nextInt(file.length - length), file, at, length);
            }
        }
        return random.nextInt(100) == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file;
    }

    /** Some are filtered, which reads their statistics. */
    private static boolean isRead(byte[] file, int seed) throws IOException {
        Path path = seed % 4 == 0 ? Files.write(Files.createTempFile("damaged", ".parquet"), file) : null;
        try (ArrowStream stream = path == null ? Parquet.read(file) : filtered(path)) {
            for (ArrowData next = stream.next(); next != null; next = stream.next()) {
                try (ArrowData batch = next) {
                    requireValid(batch);
                }
            }
            return true;
        } catch (ArrowException refused) {
            return false;
        } finally {
            if (path != null) {
                Files.delete(path);
            }
        }
    }

    private static ArrowStream filtered(Path path) {
        ParquetScan scan = Parquet.scan(path);
        List<ArrowField> columns = scan.field().children();
        return columns.isEmpty()
                ? scan.stream()
                : scan
                        .where(Filter.gt(columns.getFirst().name(), "1")
                                .or(Filter.isNull(columns.getLast().name())))
                        .stream();
    }

    private static void requireValid(ArrowData batch) {
        try {
            batch.validate();
        } catch (ArrowException e) {
            throw new AssertionError("An invalid batch", e);
        }
    }
}

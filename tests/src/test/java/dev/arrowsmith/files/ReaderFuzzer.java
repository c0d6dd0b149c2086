package dev.arrowsmith.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A Jazzer target: any bytes give valid data or an {@link ArrowException}, and leave nothing live. */
public final class ReaderFuzzer {
    private ReaderFuzzer() {}

    /** Reads from an array and from an input, which must agree, and writes what is accepted again. */
    public static void fuzzerTestOneInput(byte[] bytes) {
        long live = ArrowMemory.liveBytes();
        List<ArrowData> accepted = new ArrayList<>();
        try {
            boolean whole = read(() -> ArrowIpc.read(bytes), accepted::add);
            AtomicInteger batches = new AtomicInteger();
            read(() -> ArrowIpc.read(new ByteArrayInputStream(bytes)), batch -> {
                batches.incrementAndGet();
                batch.close();
            });
            assertThat(batches).hasValue(accepted.size());
            accepted.forEach(ArrowData::validate);
            if (whole) {
                assertSurvivesRewriting(bytes, accepted.size());
            }
        } finally {
            accepted.forEach(ArrowData::close);
        }
        assertThat(ArrowMemory.liveBytes()).isEqualTo(live);
    }

    private static void assertSurvivesRewriting(byte[] bytes, int expectedBatches) {
        byte[] rewritten;
        try {
            rewritten = ArrowIpc.toBytes(ArrowIpc.read(bytes));
        } catch (ArrowException e) {
            // A dictionary may be too large to compact, or out of its order. Polars' 128-bit integers are only read.
            boolean ofPolars = e.code() == Code.TYPE && e.getMessage().matches("(?s).*format \"_pl[iu]128\".*");
            if (!ofPolars) {
                assertThat(e.code()).as(e.getMessage()).isIn(Code.ALLOC, Code.VALUE);
            }
            return;
        }
        List<ArrowData> again = new ArrayList<>();
        boolean whole = read(() -> ArrowIpc.read(rewritten), again::add);
        again.forEach(ArrowData::close);
        assertThat(whole).isTrue();
        assertThat(again).hasSize(expectedBatches);
    }

    /** Hands each batch over, and returns whether the stream reached its end. */
    static boolean read(Supplier<ArrowStream> reader, Consumer<ArrowData> consumer) {
        try (ArrowStream stream = reader.get()) {
            stream.field();
            for (ArrowData batch = stream.next(); batch != null; batch = stream.next()) {
                consumer.accept(batch);
            }
            return true;
        } catch (ArrowException e) {
            return false;
        }
    }
}

package dev.arrowsmith.peers;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** A producer and a consumer written in C, which share no code with the runtime. */
final class CPeer {
    private static final List<String> SOURCES = List.of("layout.c", "producer.c", "consumer.c");
    private static final Path HEADER = Path.of("../examples/src/main/c/arrow_abi.h");
    private static final String COMPILE =
            "cc -std=c11 -Wall -Wextra -O1 -shared -fPIC -pthread -o peer.so layout.c producer.c consumer.c";

    private final SymbolLookup library;

    private CPeer(SymbolLookup library) {
        this.library = library;
    }

    /** Compiles and loads the peer, or skips the calling tests if there is no compiler. */
    static CPeer compile(Path folder) throws IOException, InterruptedException {
        assumeFalse(OS.WINDOWS.isCurrentOs(), "The tests against C need pthreads");
        Files.copy(HEADER, folder.resolve(HEADER.getFileName()));
        for (String name : SOURCES) {
            try (InputStream source = CPeer.class.getResourceAsStream(name)) {
                Files.copy(source, folder.resolve(name));
            }
        }
        Process compiler;
        try {
            compiler = new ProcessBuilder(COMPILE.split(" ", -1))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("The tests against C need a C compiler named cc on the PATH");
        }
        String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(output).isZero();
        return new CPeer(SymbolLookup.libraryLookup(folder.resolve("peer.so"), Arena.global()));
    }

    /** Returns a line for the size of each struct and the offset of each member. */
    String layout() {
        return text("layout");
    }

    /** Returns how many of the producer's structs await their release. */
    long liveStructs() {
        return (long) NativeCall.invoke(library, JAVA_LONG, "live_structs");
    }

    /** Fills two structs with a batch of the ids from {@code offset} on. */
    void produce(long schema, long array, long offset, long length) {
        NativeCall.invoke(library, null, "produce_schema", schema);
        NativeCall.invoke(library, null, "produce_array", array, 0L, offset, length);
    }

    ArrowData produce(long offset, long length) {
        ArrowData data = ArrowData.allocate();
        produce(data.schemaAddress(), data.arrayAddress(), offset, length);
        return data;
    }

    ArrowStream produceStream(long rows, long batchRows, boolean failsAtTheEnd) {
        ArrowStream stream = ArrowStream.allocate();
        NativeCall.invoke(library, null, "produce_stream", stream.address(), rows, batchRows, failsAtTheEnd ? 1L : 0L);
        return stream;
    }

    /** Takes data over, and returns a line for its schema and one for its values. */
    String consume(ArrowData data) {
        return consumeChild(data, -1);
    }

    /** Takes a batch over, moves one column out, releases the batch and then reads the column. */
    String consumeChild(ArrowData data, long child) {
        try (data) {
            return text("consume", data.schemaAddress(), data.arrayAddress(), child);
        }
    }

    /** Moves a stream away, and returns a line for its schema, for each batch and for an error. */
    String consume(ArrowStream stream, long maxBatches) {
        return text("consume_stream", stream.address(), maxBatches);
    }

    private String text(String function, Object... arguments) {
        MemorySegment text = (MemorySegment) NativeCall.invoke(library, ADDRESS, function, arguments);
        return text.reinterpret(Long.MAX_VALUE).getString(0);
    }
}

package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ipc.ArrowIpc;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** One batch of trades in the IPC stream format, by each library. */
final class TradeStreams {
    final List<Trade> trades;
    final byte[] bytes;
    private final long textBytes;
    private final int tunedSize;

    TradeStreams(int rows) {
        trades = Trade.list(rows, Trade.ASCII);
        textBytes = Trade.textBytes(trades);
        bytes = write();
        // Arrow Java also writes a bitmap for each column that has no nulls.
        tunedSize = bytes.length + rows + 256;
    }

    byte[] write() {
        return ArrowIpc.toBytes(TradeArrow.exportStream(trades));
    }

    static List<Trade> read(byte[] bytes) {
        return TradeArrow.importStream(ArrowIpc.read(bytes)).toList();
    }

    byte[] writeTuned() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream(tunedSize);
        try (TradeVectors vectors = new TradeVectors().sized(trades.size(), textBytes);
                ArrowStreamWriter writer = new ArrowStreamWriter(vectors.setSized(trades), null, out)) {
            writer.writeBatch();
        }
        return out.toByteArray();
    }

    static List<Trade> readTuned(byte[] bytes) throws IOException {
        try (ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(bytes), ArrowJava.ALLOCATOR)) {
            reader.loadNextBatch();
            return new TradeVectors(reader.getVectorSchemaRoot()).read();
        }
    }
}

package dev.arrowsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.NullUnmarked;

/** Writes trades with parquet-java in its quickest way: straight from the record, with no Avro or {@code Group}. */
@NullUnmarked
@SuppressWarnings("deprecation") // The methods with Hadoop's configuration are still the abstract ones.
final class ParquetJavaTrades extends WriteSupport<Trade> {
    /** As large as ours on the benchmark's heap. */
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
        message trade {
          required int64 id;
          required double px;
          required int32 quantity (INTEGER(32, false));
          required binary symbol (STRING);
          required int64 at (TIMESTAMP(NANOS, true));
          optional double fee;
        }\
        """);

    private RecordConsumer out;

    static void write(Path path, Stream<Trade> trades) throws IOException {
        try (ParquetWriter<Trade> writer = new Builder(path)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .build()) {
            for (Iterator<Trade> rows = trades.iterator(); rows.hasNext(); ) {
                writer.write(rows.next());
            }
        }
    }

    @Override
    public WriteContext init(Configuration configuration) {
        return new WriteContext(SCHEMA, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        out = consumer;
    }

    @Override
    public void write(Trade trade) {
        out.startMessage();
        out.startField("id", 0);
        out.addLong(trade.id());
        out.endField("id", 0);
        out.startField("px", 1);
        out.addDouble(trade.price());
        out.endField("px", 1);
        out.startField("quantity", 2);
        out.addInteger((int) trade.quantity());
        out.endField("quantity", 2);
        out.startField("symbol", 3);
        out.addBinary(Binary.fromString(trade.symbol()));
        out.endField("symbol", 3);
        out.startField("at", 4);
        out.addLong(trade.atNanos());
        out.endField("at", 4);
        if (trade.fee() != null) {
            out.startField("fee", 5);
            out.addDouble(trade.fee());
            out.endField("fee", 5);
        }
        out.endMessage();
    }

    private static final class Builder extends ParquetWriter.Builder<Trade, Builder> {
        Builder(Path path) {
            super(new LocalOutputFile(path));
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<Trade> getWriteSupport(Configuration configuration) {
            return new ParquetJavaTrades();
        }
    }
}

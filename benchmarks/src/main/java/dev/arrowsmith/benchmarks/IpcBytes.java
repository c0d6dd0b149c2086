package dev.arrowsmith.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;

/** Trades to an array in the IPC stream format and back: a whole batch each way, and a small message both ways. */
public class IpcBytes extends Measured {
    private final TradeStreams batch = new TradeStreams(BATCH);
    private final TradeStreams message = new TradeStreams(16);

    @Benchmark
    public Object write() {
        return batch.write();
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public Object writeTuned() throws IOException {
        return batch.writeTuned();
    }

    @Benchmark
    public Object read() {
        return TradeStreams.read(batch.bytes);
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public Object readTuned() throws IOException {
        return TradeStreams.readTuned(batch.bytes);
    }

    @Benchmark
    public Object message() {
        return TradeStreams.read(message.write());
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public Object messageTuned() throws IOException {
        return TradeStreams.readTuned(message.writeTuned());
    }
}

package dev.arrowsmith.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A million trades over Flight on loopback, with client and server in one process: as batches that are ready, and from
 * records to records. Both libraries run on the gRPC and Netty that Arrow Java brings, and those take
 * the JIT longer than the usual warm-up. So each side has one long fork, of the same length, and not several short ones.
 */
@Fork(1)
@Warmup(iterations = 2, time = 4)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class FlightTrades extends Measured {
    static final String HOST = "127.0.0.1";
    static final int BATCHES = 128;

    /** A server and its client. Each call returns the number of rows that arrived. */
    interface Ends {
        long get();

        long put();

        long records(Blackhole sink);

        void stop() throws Exception;
    }

    private Ends ends;

    @Setup
    public void connect(BenchmarkParams params) throws IOException {
        List<Trade> trades = Trade.list(BATCH, Trade.ASCII);
        ends = params.getBenchmark().endsWith("Tuned") ? new FlightByArrowJava(trades) : new FlightByArrowsmith(trades);
    }

    @TearDown
    public void stop() throws Exception {
        ends.stop();
    }

    @Benchmark
    public void get() {
        requireAll(ends.get());
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void getTuned() {
        get();
    }

    @Benchmark
    public void put() {
        requireAll(ends.put());
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void putTuned() {
        put();
    }

    @Benchmark
    public void records(Blackhole sink) {
        requireAll(ends.records(sink));
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void recordsTuned(Blackhole sink) {
        records(sink);
    }

    private static void requireAll(long rows) {
        requireEqual((long) BATCHES * BATCH, rows);
    }
}

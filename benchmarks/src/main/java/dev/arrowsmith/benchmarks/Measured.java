package dev.arrowsmith.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The settings that all benchmarks share. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 3,
        jvmArgs = {
            "-Xms3g",
            "-Xmx3g",
            "-XX:+AlwaysPreTouch",
            "-XX:+UseTransparentHugePages",
            Measured.NATIVE_ACCESS,
            Measured.OPEN_NIO,
            Measured.ALLOW_UNSAFE
        })
public abstract class Measured {
    static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
    static final String OPEN_NIO = "--add-opens=java.base/java.nio=ALL-UNNAMED";
    static final String ALLOW_UNSAFE = "--sun-misc-unsafe-memory-access=allow";
    static final String NO_BOUNDS_CHECKS = "-Darrow.enable_unsafe_memory_access=true";
    static final String NO_NULL_CHECKS = "-Darrow.enable_null_check_for_get=false";

    /** The rows of a batch, where a benchmark has one size. */
    static final int BATCH = 8192;

    private static final Pattern ON_ARROW_JAVA = Pattern.compile("([tT]uned|cookbook|reused|InPlace)$");

    /** Starts every fork with other records, in the library that the fork measures. */
    @Setup
    public void afterOtherRecords(BenchmarkParams params) {
        if (ON_ARROW_JAVA.matcher(params.getBenchmark()).find()) {
            OtherRecords.throughArrowJava();
        } else {
            OtherRecords.throughArrowsmith();
        }
    }

    static void requireEqual(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new IllegalStateException("expected " + expected + ", found " + actual);
        }
    }
}

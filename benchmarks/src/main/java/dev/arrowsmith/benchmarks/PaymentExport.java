package dev.arrowsmith.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Exports payments. */
public class PaymentExport extends Measured {
    @Param({"16", "8192"})
    int rows;

    private List<Payment> payments = List.of();
    private int fees;

    @Setup
    public void setUp() {
        payments = Payment.list(rows);
        fees = Payment.fees(payments);
    }

    @Benchmark
    public void arrowsmith() {
        PaymentArrow.export(payments).close();
    }

    @Benchmark
    @Fork(jvmArgsAppend = {NO_BOUNDS_CHECKS, NO_NULL_CHECKS})
    public void tuned() {
        try (PaymentVectors vectors = new PaymentVectors(rows, fees)) {
            vectors.export(payments);
        }
    }
}

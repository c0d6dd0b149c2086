package dev.arrowsmith.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * How long a run is. A benchmark that is timed a whole operation at a time keeps its own iterations, and one that asks
 * for a single fork keeps both.
 */
record Plan(int forks, int warmups, int iterations, int millis) {
    static Plan fromProperties() {
        return new Plan(property("forks"), property("warmups"), property("iterations"), property("millis"));
    }

    private static int property(String name) {
        return Integer.parseInt(System.getProperty("benchmarks." + name));
    }

    /** Runs the benchmarks that match a pattern, in the order of their names. */
    List<RunResult> run(String pattern) throws RunnerException {
        List<RunResult> results = new ArrayList<>();
        for (BenchmarkListEntry benchmark : BenchmarkList.defaultList()
                .find(
                        OutputFormatFactory.createFormatInstance(System.out, VerboseMode.NORMAL),
                        List.of(pattern),
                        List.of())) {
            boolean hasOwnPlan = benchmark.getForks().orElse(0) == 1;
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include("^" + Pattern.quote(benchmark.getUsername()) + "$")
                    .forks(hasOwnPlan ? 1 : forks)
                    .addProfiler(GCProfiler.class)
                    .jvmArgsPrepend(passOn("arrowsmith.peers"), passOn("arrowsmith.postgres"));
            if (!hasOwnPlan && benchmark.getMode() != Mode.SingleShotTime) {
                options.warmupIterations(warmups)
                        .warmupTime(TimeValue.milliseconds(millis))
                        .measurementIterations(iterations)
                        .measurementTime(TimeValue.milliseconds(millis));
            }
            results.addAll(new Runner(options.build()).run());
        }
        return results;
    }

    private static String passOn(String property) {
        return "-D" + property + "=" + System.getProperty(property, "");
    }

    String describe() {
        return "Unless it has a plan of its own, each figure is from %d %s, with %d warm-up and %d measured iterations of %d ms."
                .formatted(forks, forks == 1 ? "fork" : "forks", warmups, iterations, millis);
    }
}

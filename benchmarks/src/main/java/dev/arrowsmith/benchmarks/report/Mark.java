package dev.arrowsmith.benchmarks.report;

/**
 * A goal for one piece of work, as a ratio to a baseline in the same run.
 *
 * @param ours the benchmark, as {@code Class.method} or {@code Class.method:parameter}
 * @param baseline the benchmark that it is compared with
 * @param baselineName what to call that
 * @param ratio how many times as fast ours should be, or how many times the baseline's time or heap it may take
 */
record Mark(String work, String ours, String baseline, String baselineName, double ratio, Measure measure) {
    enum Measure {
        SPEED,
        TIME,
        HEAP
    }

    static final String ARROW_JAVA = "Arrow Java";

    /** Stands for the ratio of work that is reported but has no goal. */
    static final double NONE = 0;

    static Mark faster(String work, String ours, String baseline, String baselineName, double ratio) {
        return new Mark(work, ours, baseline, baselineName, ratio, Measure.SPEED);
    }

    static Mark within(String work, String ours, String baseline, String baselineName, double ratio) {
        return new Mark(work, ours, baseline, baselineName, ratio, Measure.TIME);
    }

    static Mark heap(String work, String ours, String baseline, String baselineName, double ratio) {
        return new Mark(work, ours, baseline, baselineName, ratio, Measure.HEAP);
    }

    boolean isMetBy(double result) {
        return measure == Measure.SPEED ? result >= ratio : result <= ratio;
    }

    /** Compares a class's {@code arrowsmith} with its {@code tuned}. {@code benchmark} has a star for the method. */
    static Mark overTuned(String work, String benchmark, double ratio) {
        return faster(work, benchmark.replace("*", "arrowsmith"), benchmark.replace("*", "tuned"), ARROW_JAVA, ratio);
    }

    /** Returns the name of another method of the same class and parameter. */
    String sibling(String method) {
        return ours.replaceFirst("\\.\\w+", "." + method);
    }
}

package dev.arrowsmith.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes the results as Markdown. */
final class Table {
    private Table() {}

    static String of(List<Mark> marks, Scores scores) {
        StringJoiner table = new StringJoiner("\n", "", "\n");
        table.add("| Work | Arrowsmith | Heap | Baseline | Result | Over cookbook | Over reused |");
        table.add("|---|---:|---:|---|---|---:|---:|");
        marks.forEach(mark -> table.add(row(mark, scores)));
        return table.toString();
    }

    /** Writes only the work, its peer and the speed-up. */
    static String brief(List<Mark> marks, Scores scores) {
        StringJoiner table = new StringJoiner("\n", "", "\n");
        table.add("| Work | Times as fast | Beside |");
        table.add("|---|---:|---|");
        for (Mark mark : marks) {
            table.add("| %s | %s | %s |"
                    .formatted(mark.work(), rounded(scores.speedUp(mark, mark.baseline())), mark.baselineName()));
        }
        return table.toString();
    }

    static String rounded(double speedUp) {
        return new BigDecimal(speedUp, new MathContext(2)).toPlainString() + "×";
    }

    /** Lists the goals that a run missed, for the console. */
    static String missed(List<Mark> marks, Scores scores) {
        return marks.stream()
                .filter(mark -> mark.ratio() != Mark.NONE && !mark.isMetBy(scores.result(mark)))
                .map(mark -> "Missed: %s, beside %s: %s, for a goal of %s×\n"
                        .formatted(mark.work(), mark.baselineName(), result(mark, scores), digits(mark.ratio())))
                .collect(Collectors.joining());
    }

    private static String row(Mark mark, Scores scores) {
        Scores.Score ours = scores.get(mark.ours());
        Scores.Score baseline = scores.get(mark.baseline());
        List<String> cells = List.of(
                mark.work(),
                time(ours),
                heap(ours),
                mark.baselineName() + ", " + (mark.measure() == Mark.Measure.HEAP ? heap(baseline) : time(baseline)),
                result(mark, scores),
                over("cookbook", mark, scores),
                over("reused", mark, scores));
        return "| " + String.join(" | ", cells) + " |";
    }

    private static String result(Mark mark, Scores scores) {
        return digits(scores.result(mark))
                + switch (mark.measure()) {
                    case SPEED -> "× as fast";
                    case TIME -> "× its time";
                    case HEAP -> "× its heap";
                };
    }

    private static String heap(Scores.Score score) {
        return scaled(score.heapBytes(), "B", "kB", "MB", "GB");
    }

    private static String over(String style, Mark mark, Scores scores) {
        return mark.baselineName().equals(Mark.ARROW_JAVA) && scores.has(mark.sibling(style))
                ? digits(scores.speedUp(mark, mark.sibling(style))) + "×"
                : "";
    }

    private static String time(Scores.Score score) {
        return scaled(score.micros(), "µs", "ms", "s") + " ± " + Math.round(100 * score.deviation() / score.micros())
                + "%";
    }

    private static String scaled(double value, String... units) {
        int unit = 0;
        for (; value >= 1000 && unit < units.length - 1; unit++) {
            value /= 1000;
        }
        return Double.isNaN(value) ? "" : digits(value) + " " + units[unit];
    }

    static String digits(double value) {
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}

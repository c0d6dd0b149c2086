package dev.arrowsmith.benchmarks.report;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Draws speed-ups as an SVG bar chart, on a logarithmic scale. */
final class Chart {
    private static final int WIDTH = 820;
    private static final int ROW = 24;
    private static final int TOP = 56;
    /** Where a tie lies. */
    private static final int AXIS = 310;

    private static final int PER_DOUBLING = 80;

    private Chart() {}

    static String of(List<Mark> bars, Scores scores) {
        int bottom = TOP + ROW * bars.size();
        StringJoiner svg = new StringJoiner("\n", "", "\n</svg>\n");
        svg.add(format(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
                        + " font-size='13'>",
                WIDTH, bottom + 16));
        svg.add("<rect width='100%' height='100%' fill='white'/>");
        svg.add("<text x='16' y='22' font-weight='bold'>Times as fast as the peer</text>");
        for (int ratio = 1; x(ratio) < WIDTH; ratio *= 2) {
            svg.add(format(
                    "<path d='M%d %dV%d' stroke='%s'/>", x(ratio), TOP - 6, bottom, ratio == 1 ? "#444" : "#ddd"));
            svg.add(format(
                    "<text x='%d' y='%d' text-anchor='middle' fill='#555'>%d×</text>", x(ratio), TOP - 12, ratio));
        }
        int y = TOP;
        for (Mark mark : bars) {
            double speedUp = scores.speedUp(mark, mark.baseline());
            int end = x(speedUp);
            svg.add(format("<text x='16' y='%d'>%s</text>", y + 15, mark.work()));
            svg.add(format(
                    "<rect x='%d' y='%d' width='%d' height='16' fill='#2f6fb0'/>",
                    Math.min(AXIS, end), y + 3, Math.abs(end - AXIS)));
            svg.add(format(
                    "<text x='%d' y='%d'>%s %s</text>",
                    Math.max(AXIS, end) + 6, y + 15, Table.rounded(speedUp), mark.baselineName()));
            y += ROW;
        }
        return svg.toString();
    }

    private static int x(double ratio) {
        return AXIS + (int) Math.round(PER_DOUBLING * Math.log(ratio) / Math.log(2));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its jar.
    private static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}

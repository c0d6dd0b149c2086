package dev.arrowsmith.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks that match a pattern and prints their table. A run that covers every mark rewrites the docs. */
public final class Report {
    private static final String START = "<!-- results -->\n";
    private static final String END = "<!-- end of results -->";

    private Report() {}

    /** Takes the root of the project and the pattern. */
    public static void main(String[] args) throws IOException, RunnerException {
        Plan plan = Plan.fromProperties();
        Scores scores = new Scores(plan.run(args[1]));
        List<Mark> covered = Marks.ALL.stream().filter(scores::covers).toList();
        String table = Table.of(covered, scores);
        System.out.println(table);
        System.out.println(Table.missed(covered, scores));
        if (covered.size() < Marks.ALL.size()) {
            System.out.println("The docs are unchanged, since only " + covered.size() + " of " + Marks.ALL.size()
                    + " rows were measured.");
            return;
        }
        publish(Path.of(args[0]), plan, scores);
    }

    static void publish(Path root, Plan plan, Scores scores) throws IOException {
        replaceResults(
                root.resolve("benchmarks/README.md"),
                Table.of(Marks.ALL, scores) + "\n" + machine() + "\n" + plan.describe() + "\n");
        replaceResults(root.resolve("docs/performance.md"), Table.brief(Headlines.marks(), scores));
        Files.writeString(root.resolve("docs/performance.svg"), Chart.of(Headlines.marks(), scores));
    }

    private static void replaceResults(Path page, String results) throws IOException {
        String text = Files.readString(page);
        Files.writeString(
                page, text.substring(0, text.indexOf(START)) + START + results + text.substring(text.indexOf(END)));
    }

    private static String machine() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        String processor = (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        return "Measured on " + Runtime.getRuntime().availableProcessors() + " cores of " + processor + ", "
                + System.getProperty("os.name") + ", " + System.getProperty("java.vm.name") + " " + Runtime.version()
                + ".";
    }
}

package dev.arrowsmith.processor;

import static com.google.testing.compile.Compiler.javac;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.arrowsmith.processor.report.Message;
import jakarta.persistence.Transient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** In each file under {@code bad/}, comments that start with {@code error:} give the errors of the next line. */
class DiagnosticsTest {
    private static final String MARK = "// error: ";

    private record Fault(long line, String text) {}

    static List<Path> badSources() {
        return Fixtures.sources("bad");
    }

    @ParameterizedTest
    @MethodSource("badSources")
    void everyFaultIsReportedOnItsLineInOneCompile(Path file) throws IOException {
        assertThat(faultsOf(JavaFileObjects.forResource(file.toUri().toURL())))
                .containsExactlyInAnyOrderElementsOf(expectedIn(file));
    }

    @Test
    void ecjGivesTheSameMessages(@TempDir Path folder) throws IOException {
        List<String> expected = badSources().stream()
                .flatMap(file -> expectedIn(file).stream())
                .map(Fault::text)
                .toList();

        List<String> errors = new Build(Build.Compiler.ECJ, folder).errors(badSources());

        assertThat(errors.stream().flatMap(String::lines)).containsAll(expected);
    }

    @Test
    void aUnionHoldsAtMost127Cases() {
        assertThat(faultsOf(union(127))).isEmpty();
        assertThat(faultsOf(union(128)))
                .containsExactly(new Fault(
                        2,
                        "Wide.choice: Choice has 128 cases, and a union holds at most 127."
                                + " Remove 'kind' to store it as a struct."));
    }

    @Test
    void aFileThatCannotBeWrittenIsAnError(@TempDir Path folder) throws IOException {
        Build build = new Build(Build.Compiler.JAVAC, folder);
        Files.createFile(folder.resolve("generated/good"));

        assertThat(build.errors(List.of(Fixtures.path("good/Trade.java"))))
                .first()
                .asString()
                .startsWith("Cannot write good.TradeArrow: ");
    }

    @ParameterizedTest
    @EnumSource
    void outputOfAnEarlierRecordIsNotUsed(Build.Compiler compiler, @TempDir Path folder) throws IOException {
        String record = "record Item(@dev.arrowsmith.ArrowColumn(name = \"%s\") int id) {}";
        Path source = Files.writeString(folder.resolve("Item.java"), record.formatted("before"));
        Build build = new Build(compiler, folder).compile(List.of(source));
        Files.writeString(source, record.formatted("after"));

        assertThat(build.errors(List.of(source, build.generatedFiles().getFirst())))
                .containsExactly("ItemArrow was generated from an earlier Item,"
                        + " and the compiler will not replace it. Clean the build.");
    }

    @ParameterizedTest
    @EnumSource
    void parametersAreNeverMatchedByPosition(Build.Compiler compiler, @TempDir Path folder) throws IOException {
        Build library =
                new Build(Build.Compiler.JAVAC, folder.resolve("library")).compile(Fixtures.sources("good/vendor"));

        assertThat(new Build(compiler, folder).with(library.classes()).errors(Fixtures.sources("good/mapped")))
                .anyMatch(error ->
                        error.contains("Span: the class file of Span has no parameter names, which alone match its"
                                + " constructor to its fields. Compile it with -parameters, or convert it with an"
                                + " adapter."));
    }

    @ParameterizedTest
    @EnumSource
    void whatJacksonOrJpaLeavesOutIsNoticedInAJarToo(Build.Compiler compiler, @TempDir Path folder) throws IOException {
        Path jackson = Fixtures.originOf(JsonIgnore.class);
        Path jpa = Fixtures.originOf(Transient.class);
        Path user = Fixtures.write(folder, "lib/User.java", """
            package lib;
            public class User {
                @com.fasterxml.jackson.annotation.JsonIgnore public String password;
                @jakarta.persistence.Transient private int score;
                public int getScore() { return score; }
                public void setScore(int score) { this.score = score; }
            }
            """);
        Build library = new Build(Build.Compiler.JAVAC, folder.resolve("library"))
                .with(jackson)
                .with(jpa)
                .compile(List.of(user));
        Path admin =
                Fixtures.write(folder, "Admin.java", "@dev.arrowsmith.ArrowRecord class Admin extends lib.User {}");

        assertThat(String.join(
                        "\n",
                        new Build(compiler, folder)
                                .with(library.classes())
                                .with(jackson)
                                .with(jpa)
                                .errors(List.of(admin))))
                .contains("Admin.password: @JsonIgnore says", "Admin.score: @Transient says");
    }

    @Test
    void aZoneThatOnlyJavaKnowsIsAWarningThatNamesAnother() {
        List<String> zones = ZoneId.getAvailableZoneIds().stream()
                .filter(zone -> zone.startsWith("SystemV/"))
                .sorted()
                .toList();
        String components = zones.stream()
                .map(zone -> "@dev.arrowsmith.ArrowColumn(timezone = \"%s\") java.time.Instant %s"
                        .formatted(zone, zone.substring("SystemV/".length())))
                .collect(Collectors.joining(",\n"));

        Compilation compilation = javac().withProcessors(new RecordProcessor())
                .compile(JavaFileObjects.forSourceString("Old", "record Old(" + components + ") {}"));

        assertThat(compilation.generatedSourceFiles()).hasSize(1);
        assertThat(compilation.warnings().stream().map(warning -> warning.getMessage(Locale.ROOT)))
                .hasSameSizeAs(zones)
                .noneMatch(text -> text.contains("Use \"SystemV"))
                .contains(
                        "Old.EST5: \"SystemV/EST5\" is known only to Java, so pyarrow and Polars fail on it."
                                + " Use \"-05:00\".",
                        "Old.EST5EDT: \"SystemV/EST5EDT\" is known only to Java, so pyarrow and Polars fail on it."
                                + " Use \"America/New_York\".");
    }

    @Test
    void everyOtherMessageHasAFixture() {
        List<Fault> expected =
                badSources().stream().flatMap(file -> expectedIn(file).stream()).toList();

        assertThat(Stream.of(Message.values())
                        .filter(message -> expected.stream().noneMatch(fault -> says(fault, message))))
                .containsExactlyInAnyOrder(
                        Message.TOO_MANY_CASES,
                        Message.CANNOT_WRITE,
                        Message.STALE_OUTPUT,
                        Message.OTHER_RUNTIME,
                        Message.JAVA_ONLY_TIMEZONE,
                        Message.NO_PARAMETER_NAMES,
                        Message.KOTLIN_HIDES);
    }

    private static boolean says(Fault fault, Message message) {
        int blank = 987_654;
        String pattern = Pattern.quote(message.format(blank, blank, blank)).replace("" + blank, "\\E.+\\Q");
        return fault.text().matches(".*" + pattern);
    }

    private static JavaFileObject union(int cases) {
        String records = IntStream.range(0, cases)
                .mapToObj(i -> "record Case" + i + "() implements Choice {}")
                .collect(Collectors.joining());
        return JavaFileObjects.forSourceLines(
                "Wide",
                "record Wide(",
                "    @dev.arrowsmith.ArrowColumn(kind = dev.arrowsmith.ArrowKind.DENSE_UNION) Choice choice) {",
                "    sealed interface Choice {}" + records + "}");
    }

    private static List<Fault> faultsOf(JavaFileObject source) {
        Compilation compilation = javac().withProcessors(new RecordProcessor()).compile(source);
        assertThat(compilation.errors()).allMatch(error -> source.equals(error.getSource()), "in the user's file");
        return compilation.errors().stream()
                .filter(error -> error.getCode().equals("compiler.err.proc.messager"))
                .flatMap(error -> error.getMessage(Locale.ROOT)
                        .lines()
                        .map(text -> new Fault(error.getLineNumber(), text.strip())))
                .toList();
    }

    private static List<Fault> expectedIn(Path file) {
        List<String> lines = Fixtures.read(file).lines().map(String::strip).toList();
        List<Fault> faults = new ArrayList<>();
        int lineOfCode = 0;
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (lines.get(i).startsWith(MARK)) {
                faults.add(new Fault(lineOfCode, lines.get(i).substring(MARK.length())));
            } else {
                lineOfCode = i + 1;
            }
        }
        return faults;
    }
}

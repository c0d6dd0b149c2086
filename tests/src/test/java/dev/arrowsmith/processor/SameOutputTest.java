package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.processor.Build.Compiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The output depends on the records alone, and not on how they are compiled. */
class SameOutputTest {
    private static final List<Path> HOLDER = Fixtures.sources("good/jar");

    private static Build reference;
    private static Path jar;

    @TempDir
    Path folder;

    @BeforeAll
    static void compileWithJavac(@TempDir Path shared) throws IOException {
        reference = new Build(Compiler.JAVAC, shared).compile(Fixtures.sources("good"));
        jar = shared.resolve("records.jar");
        List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
        for (Path file : Fixtures.filesUnder(reference.classes(), ".class")) {
            if (!file.getParent().endsWith("jar")) {
                arguments.addAll(List.of(
                        "-C",
                        reference.classes().toString(),
                        reference.classes().relativize(file).toString()));
            }
        }
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
    }

    @Test
    void underEcj() throws IOException {
        Build ecj = new Build(Compiler.ECJ, folder).compile(Fixtures.sources("good"));

        assertThat(ecj.generated()).containsExactlyInAnyOrderEntriesOf(reference.generated());
    }

    @ParameterizedTest
    @EnumSource
    void forNestedRecordsFromAJar(Compiler compiler) throws IOException {
        Build build = new Build(compiler, folder).with(jar).compile(HOLDER);

        assertThat(build.generated().get("HolderArrow.java"))
                .isEqualTo(reference.generated().get("HolderArrow.java"));
    }

    @Test
    void forNestedRecordsWhoseAnnotationsAreNotOnTheClassPath() throws IOException {
        Build build =
                new Build(Compiler.JAVAC, folder).with(jar).withoutJSpecify().compile(HOLDER);

        assertThat(mappingsIn(build)).isNotEmpty().isEqualTo(mappingsIn(reference));
    }

    @ParameterizedTest
    @CsvSource({"JAVAC, -g", "ECJ, -parameters"})
    void forClassesFromClassFiles(Compiler compiler, String option) throws IOException {
        List<Path> sources = Stream.of("vendor", "mapped", "classes")
                .flatMap(name -> Fixtures.sources("good/" + name).stream())
                .toList();
        Build library = new Build(Compiler.JAVAC, folder.resolve("library"))
                .withOption(option)
                .compile(sources);

        Build build = new Build(compiler, folder).with(library.classes()).compile(Fixtures.sources("good/heirs"));

        assertThat(build.generated()).containsOnlyKeys("HeirArrow.java");
        assertThat(build.generated().get("HeirArrow.java"))
                .isEqualTo(reference.generated().get("HeirArrow.java"));
    }

    @Test
    void inAnyLocale() throws IOException {
        Locale before = Locale.getDefault();
        // Turkish has its own capital i, and this variant its own digits.
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        try {
            Build build = new Build(Compiler.JAVAC, folder).compile(Fixtures.sources("good"));

            assertThat(build.generated()).containsExactlyInAnyOrderEntriesOf(reference.generated());
        } finally {
            Locale.setDefault(before);
        }
    }

    @ParameterizedTest
    @EnumSource
    void inASecondCompileWithoutCleaning(Compiler compiler) throws IOException {
        Path source = Fixtures.path("good/Trade.java");
        Build build = new Build(compiler, folder).compile(List.of(source));
        Path output = build.generatedFiles().getFirst();

        build.with(build.classes()).compile(List.of(source)).compile(List.of(source, output));

        assertThat(build.generated())
                .isEqualTo(Map.of("TradeArrow.java", reference.generated().get("TradeArrow.java")));
    }

    private static List<String> mappingsIn(Build build) {
        return Pattern.compile("Column\\.of\\([^;]*")
                .matcher(build.generated().get("HolderArrow.java"))
                .results()
                .map(match -> match.group().replaceAll("\\s", ""))
                .toList();
    }
}

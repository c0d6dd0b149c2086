package dev.arrowsmith.robustness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each parser's fuzz target: on seeded edits of its samples, or for minutes under Jazzer. */
@NeedsPosix
class ParserFuzzTest {
    private static final String JAZZER = "com.code_intelligence.jazzer.Jazzer";

    @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable, and the targets are static methods.
    enum Parser {
        FORMAT(FormatFuzzer.class, FormatFuzzer::fuzzerTestOneInput, FormatFuzzer.SEEDS),
        METADATA(MetadataFuzzer.class, MetadataFuzzer::fuzzerTestOneInput, MetadataFuzzer.SEEDS),
        TENSOR(TensorFuzzer.class, TensorFuzzer::fuzzerTestOneInput, TensorFuzzer.SEEDS);

        final Class<?> target;
        final Consumer<byte[]> check;
        final List<String> seeds;

        Parser(Class<?> target, Consumer<byte[]> check, List<String> seeds) {
            this.target = target;
            this.check = check;
            this.seeds = seeds;
        }
    }

    @ParameterizedTest
    @EnumSource
    void survivesEditedSamples(Parser parser) {
        Random random = new Random(6);
        String alphabet = String.join("", parser.seeds) + "\0\177\200\377";
        for (int i = 0; i < 10_000; i++) {
            StringBuilder text = new StringBuilder(parser.seeds.get(i % parser.seeds.size()));
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length() + 1);
                int from = random.nextInt(alphabet.length());
                text.replace(at, at + random.nextInt(2), alphabet.substring(from, from + random.nextInt(2)));
            }
            assertThatCode(() -> parser.check.accept(text.toString().getBytes(ISO_8859_1)))
                    .as("%s", text)
                    .doesNotThrowAnyException();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource
    void survivesJazzer(Parser parser) throws IOException {
        assumeTrue(getClass().getResource("/" + JAZZER.replace('.', '/') + ".class") != null, "Jazzer needs -Pfuzz");
        long seconds = Long.getLong("arrowsmith.fuzz.seconds", 600);
        Path corpus = Files.createDirectories(Path.of("target", "corpus", parser.name()));
        for (int i = 0; i < parser.seeds.size(); i++) {
            Files.writeString(corpus.resolve("seed" + i), parser.seeds.get(i), ISO_8859_1);
        }
        String output = ChildJvm.run(
                Duration.ofSeconds(seconds + 120),
                List.of("-Xmx256m", "-XX:+EnableDynamicAgentLoading"),
                JAZZER,
                "--target_class=" + parser.target.getName(),
                "--instrumentation_includes=dev.arrowsmith.**",
                "--reproducer_path=target",
                "-artifact_prefix=target/",
                "-max_total_time=" + seconds,
                "-timeout=10",
                corpus.toString());
        assertThat(output).containsPattern("Done \\d+ runs");
        output.lines().filter(line -> line.contains("DONE")).forEach(System.out::println);
    }
}

package dev.arrowsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import java.io.File;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.Lombok;
import org.eclipse.jdt.internal.compiler.batch.Main;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lombok patches its compiler, so each compilation has a JVM of its own. */
class LombokTest {
    private static final String LOMBOK = Fixtures.originOf(Lombok.class).toString();

    /** The processor's classes are joined with those that it uses only when it is packaged. */
    private static final String OURS = Stream.concat(
                    Stream.of(Fixtures.originOf(RecordProcessor.class).toString()),
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                            .filter(entry -> entry.contains("javapoet") || entry.contains("templates")))
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    Path folder;

    @Test
    void theOutputIsTheSameBeforeAndAfterLombokAndUnderEcj() throws Exception {
        Build before = compile("before", javac(OURS, LOMBOK));
        Build after = compile("after", javac(LOMBOK, OURS));
        Build ecj = compile("ecj", ecj());

        assertThat(before.generated())
                .containsOnlyKeys(
                        "Parcels_SizeArrow.java",
                        "Parcels_ParcelArrow.java",
                        "Parcels_VanArrow.java",
                        "Parcels_DriverArrow.java",
                        "Parcels_RouteArrow.java")
                .isEqualTo(after.generated())
                .isEqualTo(ecj.generated());
        assertThat(before.generated().get("Parcels_ParcelArrow.java"))
                .containsSubsequence("\"id\"", "\"URL\"", "\"xAxis\"", "\"isFragile\"", "\"size\"", "\"tags\"");
        try (URLClassLoader loader = before.loader()) {
            List<?> vans = (List<?>)
                    loader.loadClass("lomboked.Parcels").getMethod("roundTrip").invoke(null);
            assertThat(vans.getLast()).isEqualTo(vans.getFirst()).isNotSameAs(vans.getFirst());
        }
    }

    @Test
    void aClassFileThatLombokMadeNeedsNoLombok() throws Exception {
        Build library = compile("library", javac(OURS, LOMBOK));
        Path source = Files.writeString(folder.resolve("Depot.java"), """
            @dev.arrowsmith.ArrowRecord
            record Depot(lomboked.Parcels.Size largest, lomboked.Parcels.Route route, lomboked.Parcels.Driver driver) {
                static final Object FIELD = DepotArrow.field();
            }\
            """);

        Build build =
                new Build(Build.Compiler.JAVAC, folder).with(library.classes()).with(Path.of(LOMBOK));

        assertThat(build.compile(List.of(source)).generated()).containsOnlyKeys("DepotArrow.java");
    }

    private static List<String> javac(String... processorPath) {
        return List.of(
                "com.sun.tools.javac.Main",
                "--release",
                "22",
                "-g",
                "-Xlint:all,-processing",
                "-Werror",
                "-processorpath",
                String.join(File.pathSeparator, processorPath));
    }

    /** ECJ's batch compiler finds a processor on its own class path. */
    private static List<String> ecj() {
        return List.of(
                "-javaagent:" + LOMBOK + "=ECJ",
                "-cp",
                Fixtures.originOf(Main.class) + File.pathSeparator + OURS,
                Main.class.getName(),
                "-22",
                "-nowarn");
    }

    private Build compile(String name, List<String> compiler) throws IOException, InterruptedException {
        Path output = folder.resolve(name);
        Build build = new Build(Build.Compiler.JAVAC, output);
        String libraries = String.join(
                File.pathSeparator,
                LOMBOK,
                Fixtures.originOf(ArrowData.class).toString(),
                Fixtures.originOf(Nullable.class).toString());
        List<String> command = new ArrayList<>();
        Collections.addAll(
                command, Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1");
        command.addAll(compiler);
        Collections.addAll(
                command,
                "-cp",
                libraries,
                "-d",
                build.classes().toString(),
                "-s",
                output.resolve("generated").toString());
        command.add(Fixtures.path("lomboked/Parcels.java").toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return build;
    }
}

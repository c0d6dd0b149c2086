package dev.arrowsmith.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own: for a cap on the heap, a system property, or the way that it exits. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Returns all that the JVM printed, after asserting that it ended by itself, in time and with status 0. */
    public static String run(Duration limit, List<String> flags, String mainClass, String... arguments) {
        List<String> command = command(flags, mainClass, arguments);
        try {
            Path log = Files.createTempFile("arrowsmith", ".log");
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
                String output = new String(Files.readAllBytes(log), UTF_8);
                assertThat(ended).as("Ends within %s:%n%s", limit, output).isTrue();
                assertThat(process.exitValue()).as("Exit status:%n%s", output).isZero();
                return output;
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs a short program, which starts sooner without the optimizing compiler. */
    public static String run(Class<?> main, String argument, String... flags) {
        List<String> all = new ArrayList<>(List.of(flags));
        all.add("-XX:TieredStopAtLevel=1");
        return run(Duration.ofMinutes(2), all, main.getName(), argument);
    }

    /** Starts a JVM for the caller to read from and to end. */
    public static Process start(Class<?> main, String... arguments) throws IOException {
        return new ProcessBuilder(command(List.of("-XX:TieredStopAtLevel=1"), main.getName(), arguments))
                .redirectErrorStream(true)
                .start();
    }

    private static List<String> command(List<String> flags, String mainClass, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(command, "--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC");
        command.addAll(flags);
        Collections.addAll(command, "-cp", System.getProperty("java.class.path"), mainClass);
        Collections.addAll(command, arguments);
        return command;
    }
}

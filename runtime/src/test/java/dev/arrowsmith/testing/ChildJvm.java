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
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own: for a cap on the heap, a system property, or the way that it exits. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Returns all that the JVM printed, after asserting that it ended by itself, in time and with status 0. */
    public static String run(Duration limit, List<String> flags, String mainClass, String... arguments) {
        try {
            Path log = Files.createTempFile("arrowsmith", ".log");
            try {
                Process process = builder(flags, mainClass, arguments)
                        .redirectOutput(log.toFile())
                        .start();
                return awaitEnd(process, limit, () -> Files.readAllBytes(log));
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs a short program. */
    public static String run(Class<?> main, String argument, String... flags) {
        return run(Duration.ofMinutes(2), startingSoon(List.of(flags)), main.getName(), argument);
    }

    /** Starts a JVM for the caller to read from and to end. */
    public static Process start(Class<?> main, String... arguments) throws IOException {
        return start(List.of(), main, arguments);
    }

    /** Starts a short program with flags. */
    public static Process start(List<String> flags, Class<?> main, String... arguments) throws IOException {
        return builder(startingSoon(flags), main.getName(), arguments).start();
    }

    /** Returns the output of a JVM that was started and prints little, after asserting what {@code run} does. */
    public static String output(Process process, Duration limit) {
        return awaitEnd(process, limit, process.getInputStream()::readAllBytes);
    }

    /** Returns a JVM that is not started yet, with its errors among its output. */
    public static ProcessBuilder builder(List<String> flags, String mainClass, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(command, "--enable-native-access=ALL-UNNAMED", "-XX:+UseSerialGC");
        command.addAll(flags);
        Collections.addAll(command, "-cp", System.getProperty("java.class.path"), mainClass);
        Collections.addAll(command, arguments);
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    /** A short program starts sooner without the optimizing compiler. */
    private static List<String> startingSoon(List<String> flags) {
        List<String> all = new ArrayList<>(flags);
        all.add("-XX:TieredStopAtLevel=1");
        return all;
    }

    private static String awaitEnd(Process process, Duration limit, Callable<byte[]> printed) {
        try {
            boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
            // The handle leaves the output open.
            process.toHandle().destroyForcibly();
            String output = new String(printed.call(), UTF_8);
            assertThat(ended).as("Ends within %s:%n%s", limit, output).isTrue();
            assertThat(process.exitValue()).as("Exit status:%n%s", output).isZero();
            return output;
        } catch (Exception e) {
            throw new AssertionError(e);
        } finally {
            process.destroyForcibly();
        }
    }
}

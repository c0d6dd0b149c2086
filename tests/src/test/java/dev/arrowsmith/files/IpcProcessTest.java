package dev.arrowsmith.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import dev.arrowsmith.peers.Python;
import dev.arrowsmith.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What needs a JVM of its own: a small heap, a memory limit, another class path, or to be killed. */
class IpcProcessTest {
    private static final int HEAP = 32 << 20;

    @TempDir
    Path folder;

    @Test
    void aStreamTenTimesTheHeapPassesInFlatMemory() {
        assertThat(ChildJvm.run(Child.class, "pipe", "-Xmx" + HEAP, "-Darrowsmith.memory.limit=4m"))
                .contains("rows " + 10L * HEAP / Long.BYTES);
    }

    @Test
    void theMemoryLimitHoldsAgainstBytesThatExpand() throws IOException {
        Path path = folder.resolve("zeros");
        Stream<Num> zeros = Stream.generate(() -> new Num(0L)).limit(2_000_000);
        Form.STREAM.write(path, NumArrow.exportStream(zeros, 2_000_000), Compression.ZSTD);
        assertThat(Files.size(path)).isLessThan(2000);
        assertThat(ChildJvm.run(Child.class, path.toString(), "-Darrowsmith.memory.limit=4m"))
                .contains("ALLOC", "live 0");
    }

    @Test
    void withoutZstdJniTheErrorNamesIt() throws Exception {
        Path path = folder.resolve("zstd");
        ArrowIpc.write(path, Num.range(3, 3), Compression.ZSTD);
        assertThat(outputOf(start(classPathWithout("zstd-jni"), path.toString())))
                .contains("com.github.luben:zstd-jni", "live 0");
        ArrowIpc.write(path, Num.range(3, 3), Compression.LZ4);
        assertThat(outputOf(start(classPathWithout("zstd-jni"), path.toString())))
                .contains("rows 3");
    }

    @Tag("peers")
    @Test
    void withAnOlderLz4JavaTheErrorNamesTheVersion() throws Exception {
        Path path = folder.resolve("pandas.feather");
        try (Python python = Peers.python(path)) {
            python.run("import pandas as pd\npd.DataFrame({'n': range(100_000)}).to_feather(path)");
        }
        String classPath = classPathWithout("lz4-java") + File.pathSeparator + Path.of("target", "old", "lz4-java.jar");
        assertThat(outputOf(start(classPath, path.toString()))).contains("lz4-java 1.16.0", "live 0");
    }

    @Test
    @Timeout(60)
    void aWriterThatIsKilledLeavesTheOldFileWhole() throws Exception {
        Path path = folder.resolve("data.arrow");
        ArrowIpc.write(path, Num.range(2, 2));
        Process writer = start(System.getProperty("java.class.path"), "stall", path.toString());
        try {
            assertThat(writer.inputReader().readLine()).isEqualTo("midway");
        } finally {
            writer.destroyForcibly().waitFor();
        }
        assertThat(Num.values(ArrowIpc.read(path))).containsExactly(0L, 1L);
    }

    private static String classPathWithout(String jar) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.contains(jar))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static Process start(String classPath, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Child.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    private static String outputOf(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            try {
                switch (arguments[0]) {
                    case "pipe" -> pipe();
                    case "stall" -> stall(Path.of(arguments[1]));
                    default -> System.out.println("rows " + Way.drain(ArrowIpc.read(Path.of(arguments[0]))));
                }
            } catch (ArrowException e) {
                System.out.println(e.code() + " " + e.getMessage() + ", live " + ArrowMemory.liveBytes());
            }
        }

        private static void pipe() throws IOException {
            Pipe pipe = Pipe.open();
            ArrowStream rows = Num.range(10L * HEAP / Long.BYTES, 8192);
            CompletableFuture<Long> written =
                    CompletableFuture.supplyAsync(() -> ArrowIpc.write(Channels.newOutputStream(pipe.sink()), rows));
            long read = Way.drain(ArrowIpc.readOne(Channels.newInputStream(pipe.source())));
            assertThat(written.join()).isEqualTo(read);
            System.out.println("rows " + read);
        }

        private static void stall(Path path) {
            ArrowIpc.write(
                    path, NumArrow.exportStream(LongStream.range(0, 1_000_000).mapToObj(n -> {
                        if (n == 500_000) {
                            System.out.println("midway");
                            new CompletableFuture<Void>().join();
                        }
                        return new Num(n);
                    })));
        }
    }
}

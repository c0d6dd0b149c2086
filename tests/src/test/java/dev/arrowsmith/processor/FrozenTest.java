package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.parquet.Parquet;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every build to what earlier releases stored. {@code src/frozen} has a program for each format, and the files
 * that it stored with that format's release. If this fails, mend the product.
 */
class FrozenTest {
    private static final Path FROZEN = Path.of("src", "frozen");
    private static final Function<Path, ArrowStream> PARQUET = Parquet::read;

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> theFirstFormatStillOpens() throws Exception {
        return checks("released");
    }

    @TestFactory
    Stream<DynamicTest> theSecondFormatStillOpens() throws Exception {
        return checks("second");
    }

    @Test
    void noFrozenFileHasChanged() throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (Path file : filesUnder(FROZEN)) {
            digest.update(Files.readAllBytes(file));
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
                .isEqualTo("a92612254978962dd3e00531874e858872d108be21801a4d0094d440537c6ee7");
    }

    private Stream<DynamicTest> checks(String program) throws IOException, ClassNotFoundException {
        Path stored = Files.createDirectory(folder.resolve("stored"));
        for (Path file : filesUnder(FROZEN.resolve("stored"))) {
            Files.copy(file, stored.resolve(file.getFileName()));
        }
        URLClassLoader loader = new Build(Build.Compiler.JAVAC, folder)
                .with(Fixtures.originOf(Adbc.class))
                .with(Fixtures.originOf(ArrowIpc.class))
                .compile(Fixtures.filesUnder(FROZEN.resolve("program").resolve(program), ".java"))
                .loader();
        return Stream.of(loader.loadClass(program + ".Program").getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(method -> dynamicTest(method.getName(), () -> run(method, stored)));
    }

    private static void run(Method check, Path stored) throws Throwable {
        try {
            if (check.getParameterCount() == 1) {
                check.invoke(null, stored);
            } else {
                check.invoke(null, stored, check.getParameterTypes()[1] == Path.class ? sqliteDriver() : PARQUET);
            }
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private static Path sqliteDriver() {
        String prefix = System.getProperty("arrowsmith.peers", "");
        assumeFalse(prefix.isEmpty(), "Set arrowsmith.peers to a conda prefix with SQLite's ADBC driver");
        return Path.of(prefix, "lib", System.mapLibraryName("adbc_driver_sqlite"));
    }

    private static List<Path> filesUnder(Path root) {
        return Fixtures.filesUnder(root, "").stream()
                .filter(Files::isRegularFile)
                .toList();
    }
}

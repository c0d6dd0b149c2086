package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.arrowsmith.adbc.Adbc;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds every build to the first release. {@code src/frozen} has a program written against that release, the source
 * that its processor generated, and the files that the program stored. If this fails, mend the product.
 */
class FrozenTest {
    private static final Path FROZEN = Path.of("src", "frozen");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> theSourceThatTheReleaseGeneratedStillWorks() throws Exception {
        return checks(build().withoutProcessor().compile(Fixtures.filesUnder(FROZEN, ".java")));
    }

    @TestFactory
    Stream<DynamicTest> theProgramWorksWithTodaysProcessor() throws Exception {
        return checks(build().compile(Fixtures.filesUnder(FROZEN.resolve("program"), ".java")));
    }

    @Test
    void noFrozenFileHasChanged() throws IOException, NoSuchAlgorithmException {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        for (Path file : filesUnder(FROZEN)) {
            digest.update(Files.readAllBytes(file));
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
                .isEqualTo("9382d14e4e93b0c0875922f52765df55d36c2e2233794e6df69ced715064c439");
    }

    private Build build() throws IOException {
        return new Build(Build.Compiler.JAVAC, folder).with(Fixtures.originOf(Adbc.class));
    }

    private Stream<DynamicTest> checks(Build build) throws IOException, ClassNotFoundException {
        Path stored = Files.createDirectory(folder.resolve("stored"));
        for (Path file : filesUnder(FROZEN.resolve("stored"))) {
            Files.copy(file, stored.resolve(file.getFileName()));
        }
        URLClassLoader loader = build.loader();
        return Stream.of(loader.loadClass("released.Program").getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(method -> dynamicTest(method.getName(), () -> run(method, stored)));
    }

    private static void run(Method check, Path stored) throws Throwable {
        try {
            check.invoke(null, stored);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private static List<Path> filesUnder(Path root) {
        return Fixtures.filesUnder(root, "").stream()
                .filter(Files::isRegularFile)
                .toList();
    }
}

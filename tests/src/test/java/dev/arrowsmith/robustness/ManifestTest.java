package dev.arrowsmith.robustness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.array.Int32Rank1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An executable jar grants native access in its manifest, with no flag. */
class ManifestTest {
    @TempDir
    Path folder;

    @Test
    void theAttributeReplacesTheFlag() throws Exception {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.putValue("Manifest-Version", "1.0");
        attributes.putValue("Main-Class", Main.class.getName());
        attributes.putValue("Class-Path", originOf(Main.class) + " " + originOf(Int32Rank1.class));
        assertThat(run(manifest)).contains("--enable-native-access");

        attributes.putValue("Enable-Native-Access", "ALL-UNNAMED");
        assertThat(run(manifest)).doesNotContain("WARNING").contains("42");
    }

    private static String originOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }

    private String run(Manifest manifest) throws IOException {
        Path jar = folder.resolve("application.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(java, "-jar", jar.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.onExit().join();
        return output;
    }

    static final class Main {
        public static void main(String[] arguments) {
            System.out.println(Int32Rank1.importArray(Int32Rank1.export(new int[] {42}))[0]);
        }
    }
}

package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.array.Int64Rank1;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A server loads the runtime anew with each deployment of an application, and then forgets it. */
class RedeployTest {
    @Test
    void theBlocksOfAnIdleRuntimeAreGivenBack() throws Exception {
        URL[] runtime = {ArrowMemory.class.getProtectionDomain().getCodeSource().getLocation()};
        List<Method> caches = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            try (URLClassLoader loader = new URLClassLoader(runtime, ClassLoader.getPlatformClassLoader())) {
                Method export = loader.loadClass(Int64Rank1.class.getName()).getMethod("export", long[].class);
                ((AutoCloseable) export.invoke(null, new long[1 << 20])).close();
                caches.add(loader.loadClass(ArrowMemory.class.getName()).getMethod("cachedBytes"));
                assertThat((long) caches.getLast().invoke(null)).isPositive();
            }
        }
        Instant deadline = Instant.now().plus(Duration.ofSeconds(30));
        for (Method cachedBytes : caches) {
            while ((long) cachedBytes.invoke(null) > 0) {
                assertThat(Instant.now()).isBefore(deadline);
                Thread.sleep(50);
            }
        }
    }
}

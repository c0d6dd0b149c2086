package dev.arrowsmith.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.Layers;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A package uses only those below it, so they can form no cycle. */
class LayersTest {
    /** Readers and writers share a layer, and so may not use each other. The public classes stand above all. */
    private static final Map<String, Integer> LAYERS =
            Map.of("internal.compress", 0, "internal.format", 1, "internal.read", 2, "internal.write", 2);

    @Test
    void everyUseOfAnotherPackagePointsDown() {
        Layers layers = new Layers(ArrowIpc.class);

        assertThat(layers.uses.get("internal.read")).contains("internal.format");
        layers.uses.forEach((user, used) -> {
            if (user.startsWith("internal")) {
                assertThat(used)
                        .as("what %s uses", user)
                        .allMatch(each -> LAYERS.containsKey(each) && LAYERS.get(each) < LAYERS.get(user));
            }
        });
        layers.assertOneWay();
    }
}

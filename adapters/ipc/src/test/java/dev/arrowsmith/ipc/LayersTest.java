package dev.arrowsmith.ipc;

import dev.arrowsmith.testing.Layers;
import org.junit.jupiter.api.Test;

class LayersTest {
    @Test
    void noPackageLeadsBackToItself() {
        new Layers(ArrowIpc.class).assertOneWay();
    }
}

package dev.arrowsmith.adbc;

import dev.arrowsmith.testing.Layers;
import org.junit.jupiter.api.Test;

class LayersTest {
    @Test
    void noPackageLeadsBackToItself() {
        new Layers(Adbc.class).assertOneWay();
    }
}

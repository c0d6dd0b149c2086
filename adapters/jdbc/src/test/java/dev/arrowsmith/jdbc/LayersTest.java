package dev.arrowsmith.jdbc;

import dev.arrowsmith.testing.Layers;
import org.junit.jupiter.api.Test;

class LayersTest {
    @Test
    void noPackageLeadsBackToItself() {
        new Layers(Jdbc.class).assertOneWay();
    }
}

package dev.arrowsmith.parquet;

import dev.arrowsmith.testing.Layers;
import org.junit.jupiter.api.Test;

class LayersTest {
    @Test
    void noPackageLeadsBackToItself() {
        new Layers(Parquet.class).assertOneWay();
    }
}

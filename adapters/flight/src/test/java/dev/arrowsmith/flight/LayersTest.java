package dev.arrowsmith.flight;

import dev.arrowsmith.testing.Layers;
import org.junit.jupiter.api.Test;

class LayersTest {
    @Test
    void noPackageLeadsBackToItself() {
        new Layers(FlightClient.class).assertOneWay();
    }
}

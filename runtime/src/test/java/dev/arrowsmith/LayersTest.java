package dev.arrowsmith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.testing.Layers;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each package of the runtime uses only what lies below it. */
class LayersTest {
    /** From the bottom up. Those that share a layer may not use each other. A public type stands where it may first be named. */
    private static final List<String> LAYERS = List.of(
            "ArrowException ArrowInterval ArrowIgnore ArrowUnit ArrowKind",
            "internal.error ArrowRecord ArrowColumn",
            "internal.memory ArrowField",
            "internal.schema",
            "internal.abi internal.source spi ArrowRow",
            "internal.node internal.row",
            "internal.convert ArrowData",
            "internal.data ArrowStream",
            "internal.stream internal.array StringColumn StringColumnView ColumnView",
            "array column internal.text ArrowCodec RecordSink",
            "internal.view",
            "internal.record",
            "spi.codec internal.sink ArrowMemory",
            "ArrowMappings ArrowTable");

    private final Layers layers = new Layers(ArrowData.class);

    @Test
    void everyUseOfAnotherPartPointsDown() {
        assertThat(layers.uses.get("internal.node")).contains("internal.schema");
        layers.uses.forEach((user, used) ->
                assertThat(used).as("what %s uses", user).allMatch(each -> layerOf(each) < layerOf(user)));
    }

    @Test
    void aCycleIsAFault() {
        layers.assertOneWay();

        layers.uses.get("internal.memory").add("column");

        assertThatThrownBy(layers::assertOneWay).hasMessageContaining("back to itself");
    }

    private static int layerOf(String part) {
        return IntStream.range(0, LAYERS.size())
                .filter(layer -> List.of(LAYERS.get(layer).split(" ")).contains(part))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Give " + part + " a layer, here and in docs/architecture.md"));
    }
}

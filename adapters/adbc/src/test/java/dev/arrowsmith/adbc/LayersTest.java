package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.testing.Layers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final List<List<String>> LAYERS = List.of(
            List.of("internal.batch", "internal.driver", "internal.sql"),
            List.of("internal.session"),
            List.of("internal.ingest"),
            List.of("internal.duckdb", "internal.postgres", "internal.sqlite"));

    @Test
    void aPackageUsesOnlyThoseBelowIt() {
        Layers module = new Layers(Adbc.class);
        Set<String> below = new HashSet<>();
        for (List<String> layer : LAYERS) {
            for (String name : layer) {
                assertThat(module.uses.getOrDefault(name, Set.of())).as(name).isSubsetOf(below);
            }
            below.addAll(layer);
        }
        Set<String> parts = new HashSet<>(module.uses.keySet());
        module.uses.values().forEach(parts::addAll);
        assertThat(parts).filteredOn(part -> part.startsWith("internal")).containsExactlyInAnyOrderElementsOf(below);
    }
}

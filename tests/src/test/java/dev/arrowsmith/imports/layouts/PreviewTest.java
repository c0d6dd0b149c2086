package dev.arrowsmith.imports.layouts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.peers.Python;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("peers")
class PreviewTest {
    @Test
    void showsTheValuesOfASliceOfEncodedAndNestedColumns() {
        try (Python python = new Python()) {
            python.run("""
                import pyarrow.compute as pc
                batch = pa.record_batch({
                    'n': pa.array([0, 2**64 - 1, None], pa.uint64()),
                    'word': pa.array(['x', 'two\\nlines', 'x']).dictionary_encode(),
                    'run': pc.run_end_encode(pa.array([1.5, 1.5, None])),
                    'at': pa.array([0, -1, None], pa.timestamp('ms', 'UTC')),
                    'list': pa.array([[], [b'\\xff', None], None]),
                })
                """);
            try (ArrowData data = python.data("batch.slice(1)")) {
                assertThat(data.toString().replaceAll(" +\\|", " |").lines().filter(line -> !line.startsWith("-")))
                        .containsExactly(
                                "2 rows, 5 columns",
                                "n | word | run | at | list",
                                "uint64 | dictionary<int32, utf8> | run_end<run_ends: int32 not null, val... |"
                                        + " timestamp[ms, UTC] | list<item: binary>",
                                "18446744073709551615 | two\\nlines | 1.5 | 1969-12-31T23:59:59.999Z | [0xff, null]",
                                "null | x | null | null | null");
            }
        }
    }
}

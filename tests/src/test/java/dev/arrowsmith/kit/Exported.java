package dev.arrowsmith.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.testing.RawText;
import java.util.List;

/** Compares a record's export with its expected buffers, in the notation of {@link RawText}. */
public final class Exported {
    private Exported() {}

    public static <T> String text(ArrowCodec<T> codec, List<T> rows) {
        try (ArrowData batch = codec.export(rows)) {
            batch.validate();
            assertThat(batch.field()).isEqualTo(codec.field());
            assertThat(batch.length()).isEqualTo(rows.size());
            return RawText.columns(batch);
        }
    }

    /** Also asserts that the rows come back, from a batch and from a stream of one row a batch. */
    public static <T> void roundTrip(ArrowCodec<T> codec, List<T> rows, String expected) {
        assertThat(text(codec, rows)).isEqualTo(expected);
        assertThat(codec.importRows(codec.export(rows)))
                .usingRecursiveComparison()
                .isEqualTo(rows);
        assertThat(codec.importRows(codec.exportStream(rows, 1).readAll()))
                .usingRecursiveComparison()
                .isEqualTo(rows);
    }
}

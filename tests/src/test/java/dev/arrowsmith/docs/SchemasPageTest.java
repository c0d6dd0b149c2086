package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.BatchBuilder;
import dev.arrowsmith.column.BatchReader;
import dev.arrowsmith.column.DoubleReader;
import dev.arrowsmith.column.LongBuilder;
import dev.arrowsmith.column.TextBuilder;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/schemas.md. */
class SchemasPageTest {
    private final List<Trade> trades = List.of(new Trade(1, "ACME", 9.5, null), new Trade(2, "INIT", 20.5, 0.25));

    @TempDir
    Path folder;

    private Path path;

    @BeforeEach
    void writeFile() {
        path = folder.resolve("unknown.arrow");
        ArrowIpc.write(path, TradeArrow.exportStream(trades));
    }

    @Test
    void print() {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);

        try (Stream<ArrowRow> rows = ArrowRow.stream(ArrowIpc.read(path))) {
            rows.forEach(out::println); // {id=1, symbol=ACME, price=9.5, fee=null}
        }

        assertThat(text.toString().lines())
                .containsExactly(
                        "{id=1, symbol=ACME, price=9.5, fee=null}", "{id=2, symbol=INIT, price=20.5, fee=0.25}");
    }

    @Test
    void sum() {
        assertThat(sumOf("price")).isEqualTo(30.0);
        assertThat(sumOf("ID")).isEqualTo(3.0);
        assertThat(sumOf("fee")).isEqualTo(0.25);
    }

    private double sumOf(String name) {
        double sum = 0;
        try (ArrowStream batches = ArrowIpc.read(path)) {
            for (ArrowData data = batches.next(); data != null; data = batches.next()) {
                try (BatchReader batch = BatchReader.of(data)) {
                    DoubleReader column = batch.column(name).asDoubles();
                    for (int n = batch.nextBlock(); n > 0; n = batch.nextBlock()) {
                        for (int i = 0; i < n; i++) {
                            sum += column.isNull(i) ? 0 : column.get(i);
                        }
                    }
                }
            }
        }
        return sum;
    }

    @Test
    void rewrite() {
        Path target = folder.resolve("complete.arrow");

        try (ArrowStream source = ArrowIpc.read(path)) {
            ArrowField schema = source.field();
            Stream<ArrowRow> complete =
                    ArrowRow.stream(source).filter(row -> !row.asMap().containsValue(null));
            ArrowIpc.write(target, ArrowRow.codec(schema).exportStream(complete));
        }

        assertThat(TradeArrow.importStream(ArrowIpc.read(target))).containsExactly(trades.getLast());
    }

    @Test
    void describe() {
        ArrowField schema = ArrowField.struct(
                "",
                ArrowField.of("id", long.class),
                ArrowField.decimal("price", 12, 2),
                ArrowField.list("tags", ArrowField.of("item", String.class)));
        ArrowRow row = ArrowRow.of(schema, 1L, new BigDecimal("9.50"), List.of("new"));
        ArrowData data = ArrowRow.codec(schema).export(List.of(row));

        assertThat(ArrowRow.stream(ArrowStream.of(data)).map(ArrowRow::toString))
                .containsExactly("{id=1, price=9.50, tags=[new]}");
    }

    @Test
    void build() {
        assertThat(ArrowRow.stream(ArrowStream.of(numbered(List.of("a", "b")))).map(ArrowRow::toString))
                .containsExactly("{id=1, name=a}", "{id=2, name=b}");
    }

    private static ArrowData numbered(List<String> names) {
        ArrowField schema = ArrowField.struct("", ArrowField.of("id", long.class), ArrowField.of("name", String.class));
        try (BatchBuilder batch = BatchBuilder.of(schema)) {
            LongBuilder id = batch.column("id").asLongs();
            TextBuilder name = batch.column("name").asStrings();
            for (String each : names) {
                int i = batch.next();
                id.set(i, batch.size());
                name.set(i, each);
            }
            return batch.export();
        }
    }
}

package dev.arrowsmith.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A type that is only exported needs no way back. */
class ExportOnlyTest {
    static final class Lengths {
        private Lengths() {}

        static int toArrow(StringBuilder text) {
            return text.length();
        }
    }

    @ArrowRecord(exportOnly = true)
    static final class Ticket {
        private final long id;

        @ArrowColumn(adapter = Lengths.class)
        final StringBuilder text = new StringBuilder("four");

        Ticket(int sequence) {
            this.id = 100L + sequence;
        }

        long getId() {
            return id;
        }
    }

    @ArrowRecord(exportOnly = true)
    record Desk(List<Ticket> tickets) {}

    @ArrowRecord
    record Stored(long id, int text) {}

    private static final ArrowCodec<Ticket> TICKETS = ExportOnlyTest_TicketArrow.CODEC;

    @Test
    void itsColumnsAreExported() {
        assertThat(ExportOnlyTest_StoredArrow.importRows(TICKETS.export(List.of(new Ticket(1)))))
                .containsExactly(new Stored(101, 4));
        try (ArrowData desks = ExportOnlyTest_DeskArrow.export(List.of(new Desk(List.of(new Ticket(2)))))) {
            assertThat(desks.toString()).contains("102");
        }
    }

    @Test
    void noImportIsGenerated() {
        assertThat(ExportOnlyTest_TicketArrow.class.getMethods())
                .extracting(method -> method.getName())
                .contains("export", "exportStream", "writer")
                .doesNotContain("importRows", "importStream", "view", "sharedView");
    }

    @Test
    void theImportsOfItsCodecReleaseTheirArgumentAndThrow(@TempDir Path folder) {
        List<Ticket> tickets = List.of(new Ticket(1));
        Path file = folder.resolve("tickets.parquet");
        Parquet.write(file, TICKETS.exportStream(tickets));
        List<Runnable> imports = List.of(
                () -> TICKETS.importRows(TICKETS.export(tickets)),
                () -> TICKETS.importStream(TICKETS.exportStream(tickets)).close(),
                () -> TICKETS.importStream(Parquet.read(file)).forEach(Objects::requireNonNull));

        for (Runnable each : imports) {
            assertThatThrownBy(each::run)
                    .isInstanceOf(UnsupportedOperationException.class)
                    .hasMessage("Ticket cannot be imported, since it is exportOnly");
        }
    }
}

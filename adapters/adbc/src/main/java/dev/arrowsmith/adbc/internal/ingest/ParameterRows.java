package dev.arrowsmith.adbc.internal.ingest;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.internal.batch.Row;
import dev.arrowsmith.adbc.internal.driver.DriverError;
import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a statement for each row of a stream. No driver does that itself and gives both the count and the failed row. */
public final class ParameterRows {
    private final Connection connection;
    private final Command command;
    private long rows;
    private long changed;

    public ParameterRows(Connection connection, Command command) {
        this.connection = connection;
        this.command = command;
    }

    public long runAll(ArrowStream source) {
        Field field = SourceBatches.batchField(source, "A statement");
        return connection.atomically(() -> SourceBatches.takingOver(source, () -> {
            for (ArrowData next = source.next(); next != null; next = source.next()) {
                try (ImportedArray batch = NativeData.takeOver(next)) {
                    run(batch.open(Memory.ALL, field, rows));
                }
                connection.cancellation().check();
            }
            return changed;
        }));
    }

    private void run(ArrayNode batch) {
        SourceBatches.requireNoNullRow(batch);
        for (long row = 0; row < batch.length(); row++) {
            List<@Nullable Object> values = Row.of(batch, row).values();
            try {
                long count = command.update(values);
                changed = count < 0 || changed < 0 ? -1 : changed + count;
                rows++;
            } catch (ArrowException e) {
                throw DriverError.placed(connection.dialect().explain(e), e.code(), "", rows);
            }
        }
    }
}

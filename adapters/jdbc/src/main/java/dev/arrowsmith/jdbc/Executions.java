package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.column.BatchReader;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.column.ListReader;
import dev.arrowsmith.column.ValueReader;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a statement for each row of a stream, in JDBC batches of bounded size. */
final class Executions {
    private static final int MAX_ROWS = 8192;
    private static final long MAX_BYTES = 4 << 20;

    private final Dialect dialect;
    private final PreparedStatement statement;
    private final List<Parameter> parameters;
    private final Guard guard;

    private long executed;
    private int pendingRows;
    private long pendingBytes;

    /** Where one of the stream's columns goes. */
    record Parameter(SqlType type, boolean nullable) {
        static final Parameter ANY = new Parameter(SqlType.ANY, true);
    }

    /** May refuse the next batch. By the last one, the stream is closed. */
    interface Guard {
        void check() throws SQLException;
    }

    Executions(Dialect dialect, PreparedStatement statement, List<Parameter> parameters, Guard guard) {
        this.dialect = dialect;
        this.statement = statement;
        this.parameters = parameters;
        this.guard = guard;
    }

    /** Returns the number of rows. It closes the stream at its end, since that can fail, and nothing is committed yet. */
    long run(ArrowStream rows) throws SQLException {
        Cleanup forgetPending = statement::clearBatch;
        return Errors.closingOnFailure(forgetPending, () -> {
            for (ArrowData data = rows.next(); data != null; data = rows.next()) {
                try (BatchReader batch = BatchReader.of(data, executed + pendingRows)) {
                    add(batch);
                }
            }
            rows.close();
            execute();
            return executed;
        });
    }

    private void add(BatchReader batch) throws SQLException {
        List<Source> sources = new ArrayList<>();
        for (int k = 0; k < parameters.size(); k++) {
            ColumnReader column = batch.column(k);
            sources.add(new Source(column, values(column, parameters.get(k).type())));
        }
        for (int count = batch.nextBlock(); count > 0; count = batch.nextBlock()) {
            for (int i = 0; i < count; i++) {
                for (int k = 0; k < sources.size(); k++) {
                    bind(k, sources.get(k), i);
                }
                statement.addBatch();
                if (++pendingRows == MAX_ROWS || pendingBytes >= MAX_BYTES) {
                    execute();
                }
            }
        }
    }

    private record Source(ColumnReader column, IntFunction<@Nullable Object> values) {}

    /** Reads a column as the class that its target takes, so the import rules convert it. */
    private IntFunction<@Nullable Object> values(ColumnReader column, SqlType type) {
        SqlType elementType = type.element();
        if (elementType == null) {
            ValueReader<?> reader = column.as(type.kind().javaType);
            return i -> reader.isNull(i) ? null : dialect.fit(reader.get(i), type);
        }
        ListReader lists = column.asLists();
        IntFunction<@Nullable Object> elements = values(lists.elements(), elementType);
        return i -> lists.isNull(i)
                ? null
                : IntStream.range(0, lists.size(i))
                        .<@Nullable Object>mapToObj(n -> elements.apply(lists.element(i, n)))
                        .toList();
    }

    private void bind(int k, Source source, int i) throws SQLException {
        Parameter parameter = parameters.get(k);
        try {
            Object value = source.values().apply(i);
            if (value == null && !parameter.nullable()) {
                throw new Refusal(Code.NULL, "found null, but the table's column is NOT NULL");
            }
            dialect.bind(statement, k + 1, value, parameter.type());
            pendingBytes += Values.weight(value, parameter.type());
        } catch (Refusal e) {
            throw source.column().error(e.code, i, e.problem);
        }
    }

    private void execute() {
        if (pendingRows == 0) {
            return;
        }
        try {
            guard.check();
            statement.executeBatch();
        } catch (SQLException e) {
            throw Errors.ofDriver("One of the rows " + executed + " to " + (executed + pendingRows - 1), e);
        }
        executed += pendingRows;
        pendingRows = 0;
        pendingBytes = 0;
    }
}

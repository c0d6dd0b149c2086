package dev.arrowsmith.adbc;

import dev.arrowsmith.adbc.internal.batch.Rewrite;
import dev.arrowsmith.adbc.internal.engine.Result;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;

/**
 * A user's result, passed on without a copy. The driver's own stream dies with its statement and its connection, so it
 * is never handed out.
 */
final class Query implements BatchSource {
    private final Session session;
    private final Result result;
    private final Rewrite rewrite;
    private long rows;

    Query(Session session, Result result) {
        this.session = session;
        this.result = result;
        this.rewrite = new Rewrite(result.field(), session.connection().dialect()::reading);
    }

    @Override
    public Field field() {
        return rewrite.field();
    }

    @Override
    public boolean next(long array) {
        try (ImportedArray batch = session.next(result)) {
            if (batch != null) {
                rows += rewrite.move(batch, rows, array);
            }
            return batch != null;
        }
    }

    @Override
    public void close() {
        session.close(result);
    }
}

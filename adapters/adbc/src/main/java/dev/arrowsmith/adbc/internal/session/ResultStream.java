package dev.arrowsmith.adbc.internal.session;

import dev.arrowsmith.adbc.internal.batch.BatchRewrite;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;

/**
 * A user's result, passed on without a copy. The driver's own stream dies with its statement and its connection, so it
 * is never handed out.
 */
final class ResultStream implements BatchSource {
    private final Session session;
    private final Result result;
    private final BatchRewrite rewrite;
    private long rows;

    ResultStream(Session session, Result result) {
        this.session = session;
        this.result = result;
        this.rewrite =
                new BatchRewrite(result.field(), session.connection().dialect().values()::reading);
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

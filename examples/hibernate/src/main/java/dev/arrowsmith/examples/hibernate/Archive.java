package dev.arrowsmith.examples.hibernate;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.RecordSink;
import dev.arrowsmith.parquet.Parquet;
import java.nio.file.Path;
import java.util.List;
import org.hibernate.ScrollMode;
import org.hibernate.ScrollableResults;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.query.SelectionQuery;

/** Copies all entities of a type to a Parquet file, and reads them back with no database. */
public final class Archive {
    private static final int ROWS_PER_SESSION = 1000;

    private Archive() {}

    /** Writes the entities that a query finds, with whatever they load lazily, and returns their number. */
    public static <T> long write(SessionFactory database, String hql, Class<T> type, ArrowCodec<T> codec, Path file) {
        // Outside a transaction, the first lazy load would close the query's result.
        return database.fromTransaction(
                session -> write(session, session.createSelectionQuery(hql, type), codec, file));
    }

    private static <T> long write(Session session, SelectionQuery<T> query, ArrowCodec<T> codec, Path file) {
        try (ScrollableResults<T> rows = query.setReadOnly(true).scroll(ScrollMode.FORWARD_ONLY);
                RecordSink<T> out = Parquet.writer(file, codec)) {
            for (long count = 1; rows.next(); count++) {
                out.add(rows.get());
                if (count % ROWS_PER_SESSION == 0) {
                    session.clear(); // Or it would keep every entity that it has loaded.
                }
            }
            return out.finish();
        }
    }

    /** Returns plain instances, each of its own class, which belong to no session. */
    public static <T> List<T> read(ArrowCodec<T> codec, Path file) {
        return codec.importStream(Parquet.read(file)).toList();
    }
}

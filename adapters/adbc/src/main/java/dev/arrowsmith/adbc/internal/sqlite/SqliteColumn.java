package dev.arrowsmith.adbc.internal.sqlite;

import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.sql.QualifiedName;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import dev.arrowsmith.adbc.internal.sql.SqlType;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column of a table, a view or a result.
 *
 * @param declared its type as it was declared, in capitals, which is empty for an expression
 */
record SqliteColumn(QualifiedName table, int position, String name, String declared) {
    /** The declared type by which a column is known to hold durations. */
    static final String NANOSECONDS = "INTEGER NANOSECONDS";

    // The affinities, which decide how a column converts what it is given. That of INTEGER converts as NUMERIC does.
    static final SqlType NUMERIC = SqlType.scalar("NUMERIC");
    static final SqlType REAL = SqlType.scalar("REAL");
    static final SqlType TEXT = SqlType.scalar("TEXT");
    static final SqlType BLOB = SqlType.scalar("BLOB");

    /** Returns the columns of a table or view, or none if there is no such thing. */
    static List<SqliteColumn> of(Connection connection, QualifiedName table) {
        String schema = table.schema() == null ? "" : ", " + SqlText.literal(table.schema());
        return connection
                .rows("SELECT cid, name, upper(type) FROM pragma_table_info(" + SqlText.literal(table.table()) + schema
                        + ")")
                .stream()
                .map(row -> new SqliteColumn(table, (int) row.number(0), row.text(1), row.text(2)))
                .toList();
    }

    boolean holdsDurations() {
        return declared.equals(NANOSECONDS);
    }

    boolean holdsIntegers() {
        return declared.contains("INT");
    }

    boolean holdsDecimals() {
        return declared.startsWith("NUM") || declared.startsWith("DEC");
    }

    boolean is(SqlType affinity) {
        return affinity(declared).equals(affinity);
    }

    static SqlType affinity(String declared) {
        if (declared.contains("INT")) {
            return NUMERIC;
        }
        if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(declared::contains)) {
            return TEXT;
        }
        if (declared.isEmpty() || declared.contains("BLOB")) {
            return BLOB;
        }
        return Stream.of("REAL", "FLOA", "DOUB").anyMatch(declared::contains) ? REAL : NUMERIC;
    }
}

package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** The queries that are running on each connection to SQLite, where a query sees the rows that its connection adds. */
final class SqliteQueries {
    private static final Set<String> READS = Set.of("OpenRead", "ReopenIdx", "VOpen");
    private static final Set<String> WRITES = Set.of("OpenWrite", "VUpdate");

    private static final Map<Connection, List<String>> RUNNING = new WeakHashMap<>();

    private SqliteQueries() {}

    /** Counts a query as running until the cursor that this returns is closed. */
    static Cursor track(Connection connection, String sql, Cursor cursor) {
        List<String> queries = runningOn(connection);
        queries.add(sql);
        Cleanup end = () -> {
            queries.remove(sql);
            cursor.close();
        };
        return new Cursor.Plain(cursor.result(), end, /* paced= */ false);
    }

    /** Refuses an insert into a table that a running query reads, be it through a view, an index or a trigger. */
    static void requireUnseen(Connection connection, String insert) throws SQLException {
        for (String query : List.copyOf(runningOn(connection))) {
            if (!Collections.disjoint(opened(connection, query, READS), opened(connection, insert, WRITES))) {
                throw new ArrowException(
                        Code.STATE,
                        "A query that is still running on this connection reads the table, and SQLite would give it"
                                + " the new rows too. Read or close it first, or use INSERT ... SELECT");
            }
        }
    }

    private static synchronized List<String> runningOn(Connection connection) {
        return RUNNING.computeIfAbsent(connection, key -> Collections.synchronizedList(new ArrayList<>()));
    }

    /** Returns what some of a statement's instructions open: a virtual table, or a database's root page. */
    private static Set<String> opened(Connection connection, String sql, Set<String> opcodes) throws SQLException {
        Set<String> opened = new HashSet<>();
        try (PreparedStatement explain = connection.prepareStatement("EXPLAIN " + sql)) {
            for (int k = explain.getParameterMetaData().getParameterCount(); k > 0; k--) {
                explain.setNull(k, Types.NULL);
            }
            try (ResultSet program = explain.executeQuery()) {
                while (program.next()) {
                    String opcode = program.getString("opcode");
                    if (opcodes.contains(opcode)) {
                        opened.add(
                                opcode.startsWith("V")
                                        ? program.getString("p4")
                                        : program.getInt("p3") + ":" + program.getInt("p2"));
                    }
                }
            }
        }
        return opened;
    }
}

package dev.arrowsmith.adbc.internal.sqlite;

import dev.arrowsmith.adbc.internal.session.Command;
import dev.arrowsmith.adbc.internal.session.Connection;
import dev.arrowsmith.adbc.internal.session.Dialect;
import dev.arrowsmith.adbc.internal.sql.SqlText;
import java.util.regex.Pattern;

/** SQLite's statements. */
public final class SqliteDialect extends Dialect {
    private static final Pattern NUMBERED_PLACEHOLDER = Pattern.compile("(?<![\\p{L}\\w$])\\$(\\d++)(?![\\p{L}\\w])");

    private final SqliteCatalog catalog = new SqliteCatalog();

    public SqliteDialect() {
        super(SqlText.Syntax.SQLITE, new SqliteValues());
    }

    /** SQLite takes {@code $2} for a name, which it numbers as it comes. */
    @Override
    public Command command(Connection connection, SqlText text) {
        Command command = new SqliteCommand(
                connection, text.replace(NUMBERED_PLACEHOLDER, found -> "?" + found.group(1)), catalog);
        if (text.statements().size() > 1) {
            throw new IllegalArgumentException(
                    "The SQL has " + text.statements().size()
                            + " statements, and SQLite's driver would run only the first. Give each a call of its own");
        }
        return command;
    }
}

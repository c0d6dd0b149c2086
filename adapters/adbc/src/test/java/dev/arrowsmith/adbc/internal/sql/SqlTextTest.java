package dev.arrowsmith.adbc.internal.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            STANDARD   | 0 | /* a; */ ; -- b; c
            STANDARD   | 1 | SELECT 'a;''b;', "c;""d";
            STANDARD   | 1 | SELECT 'never closed; COMMIT
            POSTGRESQL | 1 | SELECT $$a; END$$, $x$ $$; $x$, E'\\'; b'';'
            POSTGRESQL | 1 | SELECT /* a /* b */ ; c */ 1
            POSTGRESQL | 1 | ~-- a\rSELECT 1~
            POSTGRESQL | 2 | SELECT $1, date'\\'; SELECT $2
            SQLITE     | 2 | SELECT /* a /* b */ 1; SELECT [a;b], `c;d`
            SQLITE     | 2 | CREATE TEMP TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; SELECT 2; END; SELECT 3
            POSTGRESQL | 1 | CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; END
            """)
    void countsStatementsOutsideCommentsTextAndBodies(SqlText.Syntax syntax, int count, String sql) {
        assertThat(new SqlText(sql, syntax).statements()).hasSize(count);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            false | true  | (SELECT 1) UNION (SELECT 2)
            false | true  | WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone
            false | true  | /* update */ select replace(a, 'x', 'y') from t for update
            true  | false | WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a
            true  | true  | delete from t returning id
            true  | false | UPDATE t SET a = 'returning'
            false | false | SELECT 1 INTO t
            false | false | CREATE TABLE t AS SELECT 1
            """)
    void tellsWhatAStatementDoes(boolean changesRows, boolean returnsRows, String sql) {
        SqlText text = new SqlText(sql, SqlText.Syntax.POSTGRESQL);
        assertThat(List.of(text.changesRows(), text.returnsRows())).containsExactly(changesRows, returnsRows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CEILING     | WHERE t < ?
            CEILING     | WHERE t >= $1 AND $1 > u ORDER BY t
            CEILING     | WHERE t BETWEEN ? AND ?
            FLOOR       | WHERE t BETWEEN $2 AND $1
            FLOOR       | WHERE (t<=?)
            FLOOR       | WHERE ? < t
            UNNECESSARY | WHERE t = ?
            UNNECESSARY | WHERE t <> ?
            UNNECESSARY | WHERE t < $1 OR t > $1
            UNNECESSARY | WHERE t < ? - u
            UNNECESSARY | WHERE u - ? < t
            UNNECESSARY | VALUES (?)
            """)
    void onlyABoundMayBeRounded(RoundingMode mode, String sql) {
        assertThat(new SqlText(sql, SqlText.Syntax.POSTGRESQL).placeholders().harmlessRounding(0))
                .isEqualTo(mode);
    }
}

package dev.arrowsmith.jdbc;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The driver's other protocol has decoders of its own. */
class MariaDbBinaryTest extends MariaDbTest {
    @Override
    String options() {
        return "&useServerPrepStmts=true";
    }

    @Test
    @Override
    void aFloatKeepsAllOfItsDigits() throws SQLException {
        carriesAndFinds("FLOAT", "1.2345678", "f", 1.2345678f);
    }
}

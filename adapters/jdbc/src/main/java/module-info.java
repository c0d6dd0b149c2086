/** Moves rows between Arrow and any JDBC driver. */
module dev.arrowsmith.jdbc {
    requires transitive dev.arrowsmith;
    requires transitive java.sql;
    requires static org.jspecify;

    exports dev.arrowsmith.jdbc;
}

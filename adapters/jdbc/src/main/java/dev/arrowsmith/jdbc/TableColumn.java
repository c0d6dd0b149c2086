package dev.arrowsmith.jdbc;

/** A column as an {@code INSERT} meets it. It is nullable also where the database generates a key for a null. */
record TableColumn(String name, SqlType type, boolean nullable) {}

/** What is peculiar to DuckDB. */
@NullMarked
package dev.arrowsmith.adbc.internal.duckdb;

import org.jspecify.annotations.NullMarked;

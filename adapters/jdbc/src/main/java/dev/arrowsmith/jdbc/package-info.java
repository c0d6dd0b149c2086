/** Moves rows between Arrow and any JDBC driver. Start from {@link dev.arrowsmith.jdbc.Jdbc}. */
@NullMarked
package dev.arrowsmith.jdbc;

import org.jspecify.annotations.NullMarked;

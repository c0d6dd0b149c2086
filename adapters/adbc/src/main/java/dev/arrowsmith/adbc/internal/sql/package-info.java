/** SQL as text: statements, names and types. */
@NullMarked
package dev.arrowsmith.adbc.internal.sql;

import org.jspecify.annotations.NullMarked;

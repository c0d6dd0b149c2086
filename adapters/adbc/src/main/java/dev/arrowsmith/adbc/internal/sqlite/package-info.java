/** What is peculiar to SQLite. */
@NullMarked
package dev.arrowsmith.adbc.internal.sqlite;

import org.jspecify.annotations.NullMarked;

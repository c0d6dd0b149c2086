/** What is peculiar to PostgreSQL. */
@NullMarked
package dev.arrowsmith.adbc.internal.postgres;

import org.jspecify.annotations.NullMarked;

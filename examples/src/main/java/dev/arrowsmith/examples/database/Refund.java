package dev.arrowsmith.examples.database;

import dev.arrowsmith.ArrowRecord;

/** The parameters of a refund's statement, in its order. */
@ArrowRecord
record Refund(long cents, long id) {}

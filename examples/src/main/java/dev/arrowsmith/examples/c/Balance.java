package dev.arrowsmith.examples.c;

import dev.arrowsmith.ArrowRecord;

@ArrowRecord
record Balance(long balance) {}

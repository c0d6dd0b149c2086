package dev.arrowsmith.examples.flight;

import dev.arrowsmith.ArrowRecord;

@ArrowRecord
record Quote(String symbol, double price) {}

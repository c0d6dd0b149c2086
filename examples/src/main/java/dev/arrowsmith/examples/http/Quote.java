package dev.arrowsmith.examples.http;

import dev.arrowsmith.ArrowRecord;
import java.time.Instant;

@ArrowRecord
record Quote(String symbol, double price, Instant time) {}

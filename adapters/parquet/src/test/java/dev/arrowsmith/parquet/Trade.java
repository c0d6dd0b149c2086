package dev.arrowsmith.parquet;

import dev.arrowsmith.ArrowRecord;

@ArrowRecord
record Trade(long id, String symbol, double price) {}

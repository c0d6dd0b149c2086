package dev.arrowsmith.examples.c;

import dev.arrowsmith.ArrowRecord;

@ArrowRecord
record Transfer(String payee, long cents) {}

package dev.arrowsmith.examples.lake;

import dev.arrowsmith.ArrowRecord;
import java.time.LocalDate;

/** An event as the first version of the program wrote it. */
@ArrowRecord
record Visit(LocalDate day, String url, int millis) {}

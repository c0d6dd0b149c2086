package dev.arrowsmith.examples.lake;

import dev.arrowsmith.ArrowColumn;
import java.time.LocalDate;

/** A {@link Visit} in a later version: one component is renamed, one is wider, and one is new. */
record PageView(
        LocalDate day,
        @ArrowColumn(aliases = "url") String page,
        long millis,
        @ArrowColumn(ifMissing = "200") int status) {}

package dev.arrowsmith.docs;

import dev.arrowsmith.ArrowColumn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

record Parcel(
        @Nullable Location destination,
        List<Integer> items,
        @ArrowColumn(shape = 3) float[] embedding,
        Instant sent) {
    record Location(double latitude, double longitude) {}
}

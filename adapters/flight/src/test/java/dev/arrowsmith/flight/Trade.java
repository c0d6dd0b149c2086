package dev.arrowsmith.flight;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import java.util.List;
import java.util.stream.LongStream;

@ArrowRecord
record Trade(long id, @ArrowColumn(dictionary = true) String symbol, List<Double> prices) {
    /** Returns a trade whose symbol changes every 1,000 ids, so that the dictionary of each batch differs. */
    static Trade of(long id) {
        return new Trade(id, "S" + id / 1000, id % 3 == 0 ? List.of() : List.of(id / 4.0, 1.5));
    }

    static List<Trade> list(int count) {
        return LongStream.range(0, count).mapToObj(Trade::of).toList();
    }
}

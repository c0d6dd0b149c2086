package dev.arrowsmith.files;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowStream;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

record Num(@ArrowColumn @Nullable Long n) {
    static List<Long> values(ArrowStream stream) {
        return NumArrow.importStream(stream).map(Num::n).toList();
    }

    static ArrowStream range(long count, int batchRows) {
        return NumArrow.exportStream(LongStream.range(0, count).mapToObj(Num::new), batchRows);
    }
}

package dev.arrowsmith.files;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

record Word(@ArrowColumn @Nullable String word) {
    static List<String> values(ArrowStream stream) {
        return WordArrow.importStream(stream).map(Word::word).toList();
    }
}

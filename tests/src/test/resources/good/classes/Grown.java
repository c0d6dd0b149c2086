package good.classes;

import dev.arrowsmith.*;
import java.util.List;

/** Each kind of literal that a fallback becomes. */
public record Grown(
        @ArrowColumn(ifMissing = "-128") byte tiny,
        @ArrowColumn(ifMissing = "\n") Character letter,
        @ArrowColumn(ifMissing = "-9223372036854775808") long least,
        @ArrowColumn(ifMissing = "-Infinity") float floor,
        @ArrowColumn(ifMissing = "1e21") double large,
        @ArrowColumn(ifMissing = "\"*/ $L \\u0041") String text,
        @ArrowColumn(ifMissing = "NEW", ifUnknown = "NEW") Thread.State state) {
    static List<Grown> samples() {
        return List.of(new Grown((byte) 1, 'a', 2, 3, 4, "t", Thread.State.BLOCKED));
    }
}

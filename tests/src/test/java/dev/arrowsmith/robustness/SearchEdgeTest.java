package dev.arrowsmith.robustness;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches where words, rows, blocks and buffers end. A read past a producer's buffer would be a crash here. */
@NeedsPosix
class SearchEdgeTest {
    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

    record Note(@ArrowColumn(optional = true) String text) {}

    private static void inView(RawArray text, Consumer<StringColumnView> check) {
        try (GuardedMemory memory = new GuardedMemory();
                var view = SearchEdgeTest_NoteArrow.view(
                        RawArrays.struct(text.name("text")).allocator(memory).toData())) {
            check.accept(view.columns().text());
        }
    }

    private static void inEveryForm(String[] rows, Consumer<StringColumnView> check) {
        inView(RawArrays.text("u", rows), check);
        inView(RawArrays.text("U", rows), check);
        try (StringColumn column = StringColumn.of(rows)) {
            check.accept(column);
        }
    }

    /** Returns each run of the letters, and each again with a wrong byte in the middle and with a NUL after it. */
    private static List<String> parts() {
        List<String> parts = new ArrayList<>(List.of("", "\0", "\0\0"));
        for (int from = 0; from < LETTERS.length(); from++) {
            for (int to = from + 1; to <= LETTERS.length(); to++) {
                String part = LETTERS.substring(from, to);
                parts.add(part);
                parts.add(part.replace(part.charAt(part.length() / 2), '-'));
                parts.add(part + '\0');
            }
        }
        return parts;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 9, 23, 24, 25, 26})
    void containsFindsWhatIsInTheRowAndNothingThatItsNeighborsComplete(int bytes) {
        List<String> parts = parts();
        for (int cut = 0; cut <= bytes; cut++) {
            String[] rows = {
                LETTERS.substring(0, cut),
                LETTERS.substring(cut, bytes),
                LETTERS.substring(0, cut),
                LETTERS.substring(cut, bytes)
            };
            inEveryForm(rows, column -> {
                for (int i = 0; i < rows.length; i++) {
                    int row = i;
                    assertThat(parts.stream().filter(part -> column.contains(row, part) != rows[row].contains(part)))
                            .as("wrong answers for row %d of %s", row, List.of(rows))
                            .isEmpty();
                }
            });
        }
    }

    @Test
    void indexOfFindsTheFirstAndTheLastInEveryPlaceOfABlock() {
        String[] rows = IntStream.range(0, 1100)
                .mapToObj(row -> row % 97 == 0 ? null : Integer.toString(row % 400))
                .toArray(String[]::new);
        List<String> model = Arrays.asList(rows);
        inEveryForm(rows, column -> {
            for (int number = 0; number <= 400; number++) {
                String text = Integer.toString(number);
                assertThat(column.indexOf(text)).isEqualTo(model.indexOf(text));
                assertThat(column.lastIndexOf(text)).isEqualTo(model.lastIndexOf(text));
            }
            assertThat(column.indexOf("")).isEqualTo(-1);
        });
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 0, 5, Long.MAX_VALUE, Long.MIN_VALUE})
    void indexOfNamesTheFirstRowWithABadOffset(long offset) {
        RawArray text = RawArrays.text("U", "a", "b", "c", "d").buffer(1, RawBuffer.int64(0, 1, offset, 3, 4));
        inView(text, column -> {
            assertThat(column.indexOf("a")).isZero();
            assertThat(column.lastIndexOf("d")).isEqualTo(3);
            assertFails(Code.OFFSET, () -> column.indexOf("d"), "'text', row 1");
        });
    }
}

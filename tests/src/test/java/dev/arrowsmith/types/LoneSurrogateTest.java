package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An export may notice a lone surrogate many rows later, and must still name its row. */
class LoneSurrogateTest {
    private static final String BROKEN = "a\uD83D";

    sealed interface Body {}

    record Word(String text) implements Body {}

    record Count(int count) implements Body {}

    record Note(
            @Nullable String title,
            List<String> tags,
            Body plain,
            @ArrowColumn(kind = ArrowKind.DENSE_UNION) Body dense) {}

    private static Note fine(int row) {
        Body body = row % 3 == 0 ? new Count(row) : new Word("é" + row);
        return new Note(row % 5 == 0 ? null : "😀", List.of("x", "y").subList(0, row % 3), body, body);
    }

    private static void assertNamed(int row, Note broken, String column) {
        List<Note> notes = IntStream.range(0, 1500)
                .mapToObj(i -> i == row ? broken : fine(i))
                .toList();
        String[] parts = {"Column '" + column + "', row " + row + ":", "lone surrogate at character 1"};

        assertFails(Code.VALUE, () -> LoneSurrogateTest_NoteArrow.export(notes), parts);
        assertFails(Code.VALUE, LoneSurrogateTest_NoteArrow.exportStream(notes, 700)::readAll, parts);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 7, 511, 512, 699, 1000, 1499})
    void itsRowIsNamedWhereverItStands(int row) {
        Body fine = new Count(1);

        assertNamed(row, new Note(BROKEN, List.of(), fine, fine), "title");
        assertNamed(row, new Note("", List.of("ok", BROKEN, "\uDE00"), fine, fine), "tags[1]");
        assertNamed(row, new Note("", List.of(), new Word(BROKEN), fine), "plain.Word.text");
        assertNamed(row, new Note("", List.of(), fine, new Word(BROKEN)), "dense.Word.text");
    }

    @Test
    void itComesBeforeTheFaultOfALaterRow() {
        Body fine = new Count(1);
        Note inTags = new Note("", List.of(BROKEN), fine, fine);
        List<String> changed = new ArrayList<>(List.of("x"));
        Note throwing = new Note("", changed.subList(0, 1), fine, fine);
        changed.add("y");

        for (Note later : Arrays.asList(new Note(BROKEN, List.of(), fine, fine), null, throwing)) {
            List<Note> notes = Arrays.asList(fine(0), inTags, later);
            String place = "Column 'tags[0]', row 1:";
            assertFails(Code.VALUE, () -> LoneSurrogateTest_NoteArrow.export(notes), place);
            assertFails(Code.VALUE, LoneSurrogateTest_NoteArrow.exportStream(notes)::readAll, place);
        }
    }

    @Test
    void aWriterRefusesItAtOnceAndKeepsTheOtherRows() {
        // The writer gets the builders that this export leaves behind.
        LoneSurrogateTest_NoteArrow.export(List.of(fine(1))).close();
        try (var writer = LoneSurrogateTest_NoteArrow.writer()) {
            writer.add(fine(1));
            assertFails(Code.VALUE, () -> writer.add(new Note(BROKEN, List.of(), new Count(1), new Count(1))), "row 1");
            writer.add(fine(2));

            assertThat(LoneSurrogateTest_NoteArrow.importRows(writer.export())).containsExactly(fine(1), fine(2));
        }
    }
}

package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.StringColumnView;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@link StringColumn} in a table, and {@link StringColumnView} in a record's view. */
class StringColumnRecordTest {
    record Note(@ArrowColumn(optional = true) String text) {}

    @ArrowTable
    record Notes(int[] id, @ArrowColumn(optional = true) StringColumn text) {}

    private static StringColumnRecordTest_NoteArrow.View view(RawArray column) {
        return StringColumnRecordTest_NoteArrow.view(
                RawArrays.struct(column.name("text")).toData());
    }

    static Stream<RawArray> forms() {
        String[] values = {"cut off", "a longer café ", null, "", "é"};
        return Stream.of(
                RawArrays.text("u", values),
                RawArrays.text("U", values),
                RawArrays.text("vu", values),
                RawArrays.utf8("cut off", "a longer café ", "é", "", "é").validity("11011"),
                RawArrays.dictionary(RawArrays.utf8(values), 0, 1, 2, 3, 4),
                RawArrays.runs(RawArrays.utf8(values), 1, 2, 3, 4, 5));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aViewReadsAndSearchesEveryForm(RawArray form) {
        StringColumnView text;
        try (var view = view(form.slice(1, 4));
                StringColumn copy = StringColumn.create()) {
            text = view.columns().text();
            assertThat(view.columns().text()).isSameAs(text);
            assertThat(text.asList()).containsExactly("a longer café ", null, "", "é");
            assertThat(List.of(text.size(), text.length(), text.nullCount(), text.byteLength(1)))
                    .containsExactly(4L, 4L, 1L, 0L);
            assertThat(List.of(text.indexOf("é"), text.lastIndexOf(""), text.indexOf("cut off")))
                    .containsExactly(3L, 2L, -1L);
            assertThat(text.indexOf("a longer café", StringColumn.Blanks.TRIM)).isZero();
            assertThat(text.contains(0, "fé")
                            && text.contains(3, "é")
                            && text.endsWith(3, "é")
                            && !text.contains(1, "é"))
                    .isTrue();
            assertThat(List.of(text.compare(1, 2), text.compare(3, 0))).containsExactly(-1, 1);
            assertFails(Code.NULL, () -> text.get(1), "'text', row 1");
            copy.appendColumn(text);
            copy.appendFrom(text, 3);
            assertThat(copy.asList()).containsExactly("a longer café ", null, "", "é", "é");
        }
        assertFails(Code.STATE, () -> text.contains(0, "a"), "closed");
    }

    @Test
    void aViewOfOffsetsCopiesNothingAndChecksWhatItReads() {
        RawArray broken = RawArrays.binary("u", new byte[] {'a', -1}, new byte[] {'b'}, new byte[] {'c'})
                .buffer(1, RawBuffer.int32(0, 2, 1, 4));
        try (var view = view(broken)) {
            long live = ArrowMemory.liveBytes();
            StringColumnView text = view.columns().text();
            assertThat(ArrowMemory.liveBytes()).isEqualTo(live);
            assertFails(Code.VALUE, () -> text.get(0), "'text', row 0", "UTF-8");
            assertFails(Code.OFFSET, () -> text.get(1), "'text', row 1");
            assertFails(Code.OFFSET, () -> text.indexOf("z"), "'text', row 1");
        }
    }

    @Test
    void emptyStringsAndNoRowsNeedNoBuffers() {
        try (var empty = view(RawArray.of("u", 2, RawBuffer.NULL, RawBuffer.int32(9, 9, 9), RawBuffer.NULL));
                var none = view(RawArray.of("u", 0, RawBuffer.NULL, RawBuffer.NULL, RawBuffer.NULL))) {
            assertThat(empty.columns().text().toArray()).containsExactly("", "");
            assertThat(empty.columns().text().contains(1, "a")).isFalse();
            assertThat(empty.columns().text().lastIndexOf("")).isOne();
            assertThat(none.columns().text()).hasToString("StringColumnView[0 rows, 0 null, 0 bytes]");
            assertThat(none.columns().text().indexOf("")).isEqualTo(-1);
        }
    }

    @Test
    void aTableBorrowsItsColumn() {
        ArrowData data;
        try (StringColumn text = StringColumn.of("é".repeat(100_000), null, "")) {
            long live = ArrowMemory.liveBytes();
            data = StringColumnRecordTest_NotesArrow.export(new Notes(new int[3], text));
            assertThat(ArrowMemory.liveBytes() - live).isLessThan(20_000);
            assertFails(
                    Code.SHAPE, () -> StringColumnRecordTest_NotesArrow.export(new Notes(new int[2], text)), "'text'");
            text.set(1, "later");
        }
        assertThat(data.field().children().get(1)).isEqualTo(ArrowField.of("text", "U", true));
        try (StringColumn back =
                StringColumnRecordTest_NotesArrow.importTable(data).text()) {
            assertThat(back.asList()).containsExactly("é".repeat(100_000), null, "");
        }
    }

    @Test
    void aMissingOptionalColumnIsAllNull() {
        RawArray batch = RawArrays.struct(RawArrays.numbers("i", 1, 2).name("id"));
        try (StringColumn text = StringColumnRecordTest_NotesArrow.importTable(batch.toData())
                        .text();
                var view = StringColumnRecordTest_NoteArrow.view(batch.toData())) {
            assertThat(text.asList()).containsExactly(null, null);
            assertThat(view.columns().text().asList()).containsExactly(null, null);
        }
    }
}

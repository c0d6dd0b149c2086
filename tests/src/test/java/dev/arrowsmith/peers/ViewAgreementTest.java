package dev.arrowsmith.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.StringColumn;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A view's columns read and refuse what an import does, over pyarrow's less usual arrays. */
@Tag("peers")
class ViewAgreementTest {
    record Label(String text) {}

    record Row(
            @ArrowColumn(optional = true) List<String> tags,
            @ArrowColumn(optional = true) List<Label> labels,
            @ArrowColumn(optional = true) Label label,
            @ArrowColumn(optional = true) LocalDate day,
            @ArrowColumn(optional = true) LocalTime time,
            @ArrowColumn(optional = true) LocalDateTime at,

            @ArrowColumn(
                    optional = true,
                    shape = {2, 2})
            int[][] matrix) {}

    private static final String FIRST_UUID = "00000000-0000-0000-0000-000000000001";

    @Test
    void bytesThatHaveOneTextAreReadAsIt() {
        try (Python python = new Python()) {
            python.run("""
                    ids = pa.ExtensionArray.from_storage(pa.uuid(), pa.array([None, (1).to_bytes(16)], pa.binary(16)))
                    jsonb = pa.field('text', pa.binary(), metadata={'ADBC:postgresql:typname': 'jsonb'})
                    batch = pa.record_batch({
                        'tags': pa.ListViewArray.from_arrays([1, 0], [1, 2], ids),
                        'label': pa.array([None, {'text': b'\\x01{}'}], pa.struct([jsonb]))})
                    """);
            try (var view = ViewAgreementTest_RowArrow.view(python.data("batch"));
                    StringColumn ids = StringColumn.importColumn(python.data("ids"))) {
                assertThat(view.columns().tags().elements().asList()).containsExactly(FIRST_UUID, null, FIRST_UUID);
                assertThat(view.columns().label().columns().text().asList()).containsExactly(null, "{}");
                assertThat(ids.asList()).containsExactly(null, FIRST_UUID);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            tags   | pa.ListViewArray.from_arrays([2, 1], [0, 2], pa.array([1, None, 2]))                | TYPE  | tags[1]        | 1
            tags   | pa.ListViewArray.from_arrays([1, 0], [1, 1], pa.array([1, None]))                   | TYPE  | tags[0]        | 1
            tags   | pa.ListArray.from_arrays([0, 2, 2, 4], pa.array([1, 2, None, 3]).dictionary_encode())[1:] | TYPE | tags[1]   | 1
            labels | pa.array([[], [], [None, {'text': [1]}]])                                           | TYPE  | labels[1].text | 2
            time   | pa.array([0, 86400], pa.time32('s'))                                                | VALUE | time           | 1
            time   | pa.array([None, 0, -5], pa.time64('ns'))                                            | VALUE | time           | 2
            at     | pa.array([0, 5], pa.date64())                                                       | VALUE | at             | 1
            day    | pa.array([0, 5], pa.date64()).dictionary_encode()                                   | VALUE | day            | 1
            day    | pa.array([0, 5], pa.timestamp('s'))                                                 | VALUE | day            | 1
            """)
    void aFaultHasTheSamePlace(String column, String array, Code code, String path, long row) {
        for (ArrowException e : refusals(column, array)) {
            assertThat(e.code()).isEqualTo(code);
            assertThat(e.column()).contains(path);
            assertThat(e.row()).hasValue(row);
            assertThat(e).hasMessageNotContaining("use get");
        }
    }

    @Test
    void aTensorWithNoDimensionsIsRefused() {
        String scalars = "pa.ExtensionArray.from_storage("
                + "pa.fixed_shape_tensor(pa.int32(), []), pa.array([[1]], pa.list_(pa.int32(), 1)))";
        for (ArrowException e : refusals("matrix", scalars)) {
            assertThat(e.code()).isEqualTo(Code.SHAPE);
            assertThat(e.column()).contains("matrix");
        }
    }

    @Test
    void aUnionOfNullsIsABlankColumn() {
        try (Python python = new Python()) {
            python.run("""
                    blank = pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array([None], pa.int32())])
                    batch = pa.record_batch({'tags': blank, 'label': blank, 'day': blank})
                    """);
            try (var view = ViewAgreementTest_RowArrow.view(python.data("batch"))) {
                assertThat(view.row(0)).isEqualTo(new Row(null, null, null, null, null, null, null));
                assertThat(view.columns().tags().end(0)).isZero();
                assertThat(view.columns().label().columns().text().isNull(0)).isTrue();
                assertThat(view.columns().day().ticks().isNull(0)).isTrue();
            }
        }
    }

    /** Returns the errors of an import and of a view. */
    private static List<ArrowException> refusals(String column, String array) {
        try (Python python = new Python()) {
            python.run("batch = pa.record_batch({'%s': %s})".formatted(column, array));
            return List.of(
                    refusal(python, ViewAgreementTest_RowArrow::importRows),
                    refusal(python, ViewAgreementTest::goDownEveryColumn));
        }
    }

    private static ArrowException refusal(Python python, Consumer<ArrowData> read) {
        return catchThrowableOfType(ArrowException.class, () -> read.accept(python.data("batch")));
    }

    private static void goDownEveryColumn(ArrowData data) {
        try (var view = ViewAgreementTest_RowArrow.view(data)) {
            var columns = view.columns();
            columns.tags().elements();
            columns.labels().elements().columns().text();
            columns.day().ticks();
            columns.time().ticks();
            columns.at().ticks();
            columns.matrix().tensor();
        }
    }
}

package dev.arrowsmith;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrowExceptionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            legs[2].size | 0  | Column 'legs[2].size', row 0: too big
            size         | -1 | Column 'size': too big
            ""           | 7  | Row 7: too big
            ""           | -1 | The data: too big
            """)
    void thePlaceIsWhatTheMessageShows(String column, long row, String message) {
        ArrowException e = new ArrowException(Code.VALUE, column, row, "too big");
        assertThat(e).hasMessage(message);
        assertThat(e.column().isPresent()).isEqualTo(!column.isEmpty());
        assertThat(e.column().orElse("")).isEqualTo(column);
        assertThat(e.row()).isEqualTo(row < 0 ? OptionalLong.empty() : OptionalLong.of(row));
    }

    @Test
    void aWrapperKeepsThePlaceOfItsCause() {
        ArrowException e = new ArrowException(Code.STATE, "failed", new ArrowException(Code.VALUE, "size", 3, "odd"));
        assertThat(e.column()).contains("size");
        assertThat(e.row()).hasValue(3);
    }
}

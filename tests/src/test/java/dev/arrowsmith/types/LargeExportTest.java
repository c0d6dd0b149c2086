package dev.arrowsmith.types;

import static dev.arrowsmith.kit.Probes.BYTES;
import static dev.arrowsmith.kit.Probes.FLAGS;
import static dev.arrowsmith.kit.Probes.LARGE_STRING;
import static dev.arrowsmith.kit.Probes.NESTED_TEXT;
import static dev.arrowsmith.kit.Probes.STRING;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.testing.RawReader;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Columns past 1 GiB and 2 GiB. Every row is the same Java object, so the heap stays small. */
class LargeExportTest {
    private static final int ROW_BYTES = 512 << 10;
    private static final int ROWS_IN_2_GIB = 4096;

    private final String text = "x".repeat(ROW_BYTES - 1) + "!";

    @Test
    void textPastOneGibibyteWorks() {
        try (ArrowData batch = STRING.write(Collections.nCopies(2049, text))) {
            assertThat(RawReader.of(batch).child(0).integer(1, 4, 2049)).isEqualTo(2049L * ROW_BYTES);
            assertThat(STRING.read(batch.slice(2048, 1)).equals(List.of(text))).isTrue();
        }
    }

    @Test
    void textPastTwoGibibytesNamesTheLargeKind() {
        assertFails(Code.VALUE, () -> STRING.write(Collections.nCopies(ROWS_IN_2_GIB, text)), "row 4095", "LARGE_UTF8");
    }

    @Test
    void theLargeKindHoldsIt() {
        try (ArrowData batch = LARGE_STRING.write(Collections.nCopies(ROWS_IN_2_GIB + 1, text))) {
            assertThat(RawReader.of(batch).child(0).integer(1, 8, 4097)).isEqualTo(4097L * ROW_BYTES);
            assertThat(STRING.read(batch.slice(ROWS_IN_2_GIB, 1)).equals(List.of(text)))
                    .isTrue();
        }
    }

    @Test
    void aStreamCutsTheBatchInsteadAlsoWithinANestedRow() {
        List<List<List<String>>> rows = Collections.nCopies(1367, List.of(List.of(text, "a"), List.of(text, text)));
        try (ArrowStream stream = NESTED_TEXT.stream(rows)) {
            try (ArrowData first = stream.next()) {
                assertThat(first.length()).isEqualTo(1365);
                assertThat(RawReader.of(first).child(0).child(0).child(0).length())
                        .isEqualTo(4 * 1365);
                assertThat(NESTED_TEXT.read(first.slice(1364, 1)).equals(rows.subList(0, 1)))
                        .isTrue();
            }
            assertThat(NESTED_TEXT.read(stream).equals(rows.subList(0, 2))).isTrue();
        }
    }

    @Test
    void binaryPastTwoGibibytesNamesItsLargeKind() {
        assertFails(
                Code.VALUE, () -> BYTES.write(Collections.nCopies(ROWS_IN_2_GIB, new byte[ROW_BYTES])), "LARGE_BINARY");
    }

    @Test
    void aListPastItsOffsetsNamesItsLargeKind() {
        assertFails(
                Code.VALUE,
                () -> FLAGS.write(Collections.nCopies(ROWS_IN_2_GIB, new boolean[ROW_BYTES])),
                "row 4095",
                "LARGE_LIST");
    }
}

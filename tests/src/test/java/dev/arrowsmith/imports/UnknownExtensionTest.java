package dev.arrowsmith.imports;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Year;
import org.junit.jupiter.api.Test;

/** An extension type that we do not know reads as its plain storage, and never as a date or a time. */
class UnknownExtensionTest {
    @ArrowRecord
    record Years(Year t) {}

    @ArrowRecord
    record Numbers(long t) {}

    @ArrowRecord
    record Days(LocalDate t) {}

    record Declared(
            @ArrowColumn(metadata = "ARROW:extension:name=my.year")
            Year t) {}

    private static ArrowData batch(RawArray column, String extension) {
        return RawArrays.struct(column.extension(extension, "").name("t")).toData();
    }

    @Test
    void aPeriodOfPandasIsNoYear() {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to the folder that holds parquet-writers");
        Path file = Path.of(data, "parquet-writers", "periodY.feather");

        assertFails(
                Code.TYPE,
                () -> UnknownExtensionTest_YearsArrow.importRows(
                        ArrowIpc.read(file).readAll()),
                "pandas.period");
        assertThat(UnknownExtensionTest_NumbersArrow.importRows(
                        ArrowIpc.read(file).readAll()))
                .startsWith(new Numbers(40));
    }

    @Test
    void norIsItsTextADate() {
        assertFails(
                Code.TYPE,
                () -> UnknownExtensionTest_DaysArrow.importRows(batch(RawArrays.utf8("1403-01-01"), "my.persian")),
                "my.persian");
        assertFails(
                Code.TYPE,
                () -> UnknownExtensionTest_YearsArrow.importRows(batch(RawArrays.numbers("i", 40), "my.year")),
                "my.year");
    }

    @Test
    void storageThatIsADateAndADeclaredExtensionRead() {
        assertThat(UnknownExtensionTest_DaysArrow.importRows(batch(RawArrays.numbers("tdD", 0), "my.day")))
                .containsExactly(new Days(LocalDate.EPOCH));
        assertThat(UnknownExtensionTest_DeclaredArrow.importRows(batch(RawArrays.numbers("i", 40), "my.year")))
                .containsExactly(new Declared(Year.of(40)));
    }
}

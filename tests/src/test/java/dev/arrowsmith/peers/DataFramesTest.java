package dev.arrowsmith.peers;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Frames as pandas and Polars make them when nobody names a type. */
@Tag("peers")
class DataFramesTest {
    private static final String CSV = "day,note,rain\n2024-03-04,,\n2024-03-05,,\n";
    private static final List<Visit> VISITS =
            List.of(new Visit(LocalDate.of(2024, 3, 4), null, null), new Visit(LocalDate.of(2024, 3, 5), null, null));

    @ArrowRecord
    record Visit(LocalDate day, String note, Double rain) {}

    @Test
    void blankColumnsAndDatesFromACsvReader() {
        try (Python python = new Python()) {
            python.put("csv", CSV);
            python.run("import io, pandas as pd, polars as pl");
            for (String frame : List.of(
                    "pd.read_csv(io.StringIO(csv))",
                    "pd.read_csv(io.StringIO(csv), parse_dates=['day'])",
                    "pl.read_csv(io.StringIO(csv))")) {
                assertThat(DataFramesTest_VisitArrow.importStream(python.stream(frame)))
                        .as(frame)
                        .isEqualTo(VISITS);
            }
        }
    }

    @Test
    void oneWordAmongNumbersIsNamed() {
        try (Python python = new Python()) {
            python.put("csv", CSV + "2024-03-06,,1.5\n2024-03-07,,NA\n");
            python.run("import io, polars as pl\nframe = pl.read_csv(io.StringIO(csv))");
            assertFails(
                    Code.VALUE,
                    () -> DataFramesTest_VisitArrow.importRows(
                            python.stream("frame").readAll()),
                    "Column 'rain', row 3: found \"NA\"");
        }
    }

    @Test
    void aFormatOfPolarsOwnMattersOnlyIfItIsRead() {
        try (Python python = new Python()) {
            python.put("csv", CSV);
            python.run("""
                    import io, polars as pl
                    one = pl.read_csv(io.StringIO(csv)).with_columns(big=pl.Series([1, 2], dtype=pl.Int128))
                    two = pl.concat([one[:1], one[1:]], rechunk=False)
                    """);
            for (String frame : List.of("one", "two")) {
                assertThat(DataFramesTest_VisitArrow.importRows(
                                python.stream(frame).readAll()))
                        .isEqualTo(VISITS);
                assertThat(DataFramesTest_VisitArrow.importStream(python.stream(frame)))
                        .isEqualTo(VISITS);
            }
            assertFails(
                    Code.TYPE,
                    () -> DataFramesTest_VisitArrow.importRows(
                            python.stream("one.with_columns(rain='big')").readAll()),
                    "Column 'rain'",
                    "\"_pli128\"");
        }
    }
}

package dev.arrowsmith.examples.quickstart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.adbc.Adbc;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with DuckDB's JDBC driver on the file itself, where no Arrow is involved. */
class QuickstartTest {
    private static final Path SAMPLE = Path.of("data/sample-weather.csv");

    @TempDir
    Path folder;

    @Test
    void theSampleGivesTheFiguresOfPlainSql() throws SQLException {
        assertMatchesPlainSql(SAMPLE, 28);
    }

    @Test
    void seattleGivesTheFiguresOfPlainSql() throws SQLException {
        String data = System.getProperty("arrowsmith.testdata", "");
        assumeTrue(!data.isEmpty(), "Set arrowsmith.testdata to the folder that holds weather/seattle-weather.csv");
        assertMatchesPlainSql(Path.of(data, "weather/seattle-weather.csv"), 1461);
    }

    @Test
    void parquetGivesTheFiguresOfPlainSql() throws SQLException {
        Path parquet = folder.resolve("it's days.parquet");
        try (Adbc db = offline()) {
            db.execute("CREATE TABLE days AS SELECT weather, * EXCLUDE weather FROM read_csv(?)", SAMPLE.toString());
            db.execute("COPY days TO ?", parquet.toString());
        }
        assertMatchesPlainSql(parquet, 28);
    }

    @Tag("peers")
    @Test
    void filesFromPandasAndPolarsGiveTheSameFigures() throws Exception {
        Path feather = folder.resolve("days.feather");
        Path arrow = folder.resolve("days.ARROW");
        String script = """
            import sys, pandas, polars
            pandas.read_csv(sys.argv[1], parse_dates=["date"]).to_feather(sys.argv[2])
            polars.read_csv(sys.argv[1], try_parse_dates=True).write_ipc(sys.argv[3], compression="zstd")
            """;
        String python =
                Path.of(System.getProperty("arrowsmith.peers"), "bin", "python").toString();
        Process writer = new ProcessBuilder(
                        python, "-c", script, SAMPLE.toString(), feather.toString(), arrow.toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(writer.getInputStream().readAllBytes(), UTF_8);
        assertThat(writer.waitFor()).as(printed).isZero();
        assertThat(table(run(feather))).isEqualTo(table(run(arrow))).isEqualTo(table(run(SAMPLE)));
    }

    @Test
    void aSpreadsheetsHeadersAndSeparatorsChangeNothing() throws IOException {
        String text = Files.readString(SAMPLE).replace("temp_max", "Temp Max").replace(',', ';');
        Path input = Files.writeString(folder.resolve("export.csv"), "\uFEFF" + text.replace("\n", "\r\n"));
        assertThat(table(run(input))).isEqualTo(table(run(SAMPLE)));
    }

    @Test
    void aLabelsLetterCaseAndPaddingChangeNothing() throws IOException {
        Path input = Files.writeString(
                folder.resolve("typed.csv"), Files.readString(SAMPLE).replaceFirst(",sun", ", SUN "));

        assertThat(table(run(input))).isEqualTo(table(run(SAMPLE)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r", "\n \t \n", "\n,,,,,\n", "\n,,\r\n\n"})
    void oddLineEndsAndLinesWithNoValueChangeNothing(String afterSunnyDays) throws IOException {
        String text = Files.readString(SAMPLE).replace("sun\n", "sun" + afterSunnyDays);
        Path input = Files.writeString(folder.resolve("edited.csv"), "Weather report\n\n" + text);

        assertThat(table(run(input))).isEqualTo(table(run(SAMPLE)));
    }

    @Test
    void aRowWithAFieldTooManyIsRefused() throws IOException {
        Path input = Files.writeString(
                folder.resolve("comma.csv"), Files.readString(SAMPLE) + "2025-03-15,1,5,3.0,2.0,1.0,sun\r\n");

        assertThatThrownBy(() -> run(input)).isInstanceOf(ArrowException.class);
    }

    @Test
    void datesThatCouldBeReadTwoWaysAreRefused() throws IOException {
        Path input = Files.writeString(folder.resolve("dates.csv"), """
            date,precipitation,temp_max,temp_min,wind,weather
            01/02/2024,0.0,5.0,1.0,2.0,sun
            """);
        assertThatThrownBy(() -> run(input)).isInstanceOf(ArrowException.class).hasMessageContaining("date");
    }

    @Test
    void aMissingFileIsOneLineAndAFailure() throws Exception {
        Path input = folder.resolve("nonesuch.csv");
        assertThat(failureOf(input)).containsExactly(input + ": no such file");
    }

    @Test
    void aMissingColumnIsOneLineAndAFailure() throws Exception {
        Path input = Files.writeString(
                folder.resolve("calm.csv"), Files.readString(SAMPLE).replace("wind", "gusts"));
        assertThat(failureOf(input)).singleElement().asString().contains("calm.csv", "wind", "gusts");
    }

    private void assertMatchesPlainSql(Path input, int days) throws SQLException {
        String printed = run(input);
        List<String> expected = jdbc("WITH days AS (FROM query_table(?)) " + Quickstart.SUMMARY, input);
        assertThat(expected).hasSizeGreaterThan(3);
        assertThat(table(printed)).isEqualTo(expected);
        assertThat(jdbc("FROM read_parquet(?)", output())).isEqualTo(expected);
        assertThat(printed).contains("Read " + days + " days");
    }

    private String run(Path input) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Adbc db = offline()) {
            Quickstart.run(db, input, output(), new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8);
    }

    private List<String> failureOf(Path input) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "--class-path=" + System.getProperty("java.class.path"),
                        Quickstart.class.getName(),
                        input.toString(),
                        output().toString())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(output()).doesNotExist();
        // The JVM announces options that it finds in the environment.
        return printed.lines().filter(line -> !line.contains("Picked up ")).toList();
    }

    private Path output() {
        return folder.resolve("summary.parquet");
    }

    private static List<String> table(String printed) {
        return printed.lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }

    private static Adbc offline() {
        Adbc db = Adbc.duckdb();
        db.execute("SET autoinstall_known_extensions = false");
        return db;
    }

    private static List<String> jdbc(String sql, Path file) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, file.toString());
            List<String> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    StringJoiner row = new StringJoiner(" ");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        }
    }
}

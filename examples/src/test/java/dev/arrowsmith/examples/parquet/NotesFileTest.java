package dev.arrowsmith.examples.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.adbc.Adbc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotesFileTest {
    private static final int GROUP_ROWS = 4000;

    @ArrowRecord
    record Counts(long missing, long empty) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 3, GROUP_ROWS, 3 * GROUP_ROWS + 3})
    void nullsAndEmptyStringsStayDistinct(int rows) {
        List<String> expected = IntStream.range(0, rows)
                .mapToObj(i -> switch (i % 3) {
                    case 0 -> null;
                    case 1 -> "";
                    default -> " größe 😀 " + i;
                })
                .toList();
        Path path = folder.resolve("notes.parquet");
        try (Adbc db = Adbc.duckdb();
                StringColumn notes = StringColumn.of(expected)) {
            db.execute("SET autoinstall_known_extensions = false");
            NotesFile file = new NotesFile(path);
            file.write(notes, GROUP_ROWS);

            String sql =
                    "SELECT count(*) - count(note) missing, count(*) FILTER (note = '') empty FROM read_parquet(?)";
            assertThat(NotesFileTest_CountsArrow.importStream(db.query(sql, path.toString())))
                    .containsExactly(new Counts((rows + 2) / 3, (rows + 1) / 3));

            try (StringColumn whole = file.read()) {
                assertThat(whole.asList()).isEqualTo(expected);
            }

            List<List<String>> groups = new ArrayList<>();
            file.forEachBatch(group -> groups.add(new ArrayList<>(group.asList())));
            assertThat(groups)
                    .isEqualTo(IntStream.iterate(0, from -> from < rows, from -> from + GROUP_ROWS)
                            .mapToObj(from -> expected.subList(from, Math.min(from + GROUP_ROWS, rows)))
                            .toList());
        }
    }
}

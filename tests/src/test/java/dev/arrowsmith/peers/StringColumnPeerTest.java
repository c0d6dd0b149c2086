package dev.arrowsmith.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.UInt64Rank1;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("peers")
class StringColumnPeerTest {
    private static final List<Consumer<StringColumn>> CHANGES = List.of(
            column -> column.append("into the padding"),
            StringColumn::appendNull,
            column -> column.set(0, " Zoé "),
            column -> column.set(1, "no null"),
            column -> column.setNull(3),
            column -> column.remove(0),
            column -> column.appendAll(Collections.nCopies(100_000, " growing, and more ")),
            StringColumn::stripAll,
            StringColumn::shrinkToFit,
            column -> column.gather(new long[] {4, 5, 0}),
            column -> column.reindex(new long[] {2, 0, 1}),
            column -> column.retain(new boolean[] {true, false, true}),
            StringColumn::clear,
            column -> column.appendAll("over", "the old rows"),
            StringColumn::close);

    @Test
    void everyExportStaysUnchangedWhileTheColumnIsEditedGrownAndClosed() {
        try (Python python = new Python();
                StringColumn column = StringColumn.of(" Zoë ", null, "", "日本😀")) {
            column.reserve(100, 1000);
            python.run("""
                    import ctypes
                    held = []
                    def image(array):
                        return [b and ctypes.string_at(b.address, -(-b.size // 64) * 64) for b in array.buffers()]
                    """);
            for (Consumer<StringColumn> change : CHANGES) {
                python.putArray("array", column.export());
                python.run("array.validate(full=True)\nheld.append((array, image(array)))");
                assertThat(python.eval("'|'.join(str(value) for value in array.to_pylist())"))
                        .isEqualTo(String.join("|", column.toArray("None")));
                change.accept(column);
                assertThat(python.eval("all(image(a) == before for a, before in held)"))
                        .isEqualTo("True");
            }
            assertThat(python.eval("held[0][0].type, held[0][0].to_pylist()"))
                    .isEqualTo("(DataType(large_string), [' Zoë ', None, '', '日本😀'])");
        }
    }

    /** The alphabet has NUL and bytes above 127, and the rows often share long prefixes or are equal. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 7, 8, 300, 2048, 70_000})
    void sortsAsPyArrowDoes(int rows) {
        Random random = new Random(rows);
        String[] letters = {"\0", "a", "b", "é", "\uFFFF", "😀", "a long prefix that many share"};
        try (Python python = new Python();
                StringColumn column = StringColumn.create()) {
            for (int row = 0; row < rows; row++) {
                Stream<String> text =
                        random.ints(random.nextInt(9), 0, letters.length).mapToObj(i -> letters[i]);
                column.append(random.nextInt(20) == 0 ? null : text.collect(Collectors.joining()));
            }
            python.putArray("text", column.export());
            python.run("import pyarrow.compute as pc");
            assertThat(column.sortIndices())
                    .isEqualTo(UInt64Rank1.importArray(
                            python.data("pc.array_sort_indices(text, null_placement='at_start')")));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a",
                "a.cast(pa.large_string())",
                "a.cast(pa.string_view())",
                "a.dictionary_encode()",
                "a.dictionary_encode(null_encoding='encode')",
                "pc.run_end_encode(a)"
            })
    void importsASliceOfEachForm(String form) {
        try (Python python = new Python()) {
            python.run("import pyarrow.compute as pc\na = pa.array(['é', None, '', 'more than twelve bytes'] * 700)");
            try (StringColumn column = StringColumn.importColumn(python.data("(" + form + ").slice(11, 2500)"))) {
                python.putArray("back", column.export());
            }
            assertThat(python.eval("back.to_pylist() == a.slice(11, 2500).to_pylist()"))
                    .isEqualTo("True");
        }
    }
}

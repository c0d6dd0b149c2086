package dev.arrowsmith.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Passes every kind, at every rank and in every form, to and from a peer. Each direction is checked on its own. */
abstract class RanksContract {
    private static final int OFFSET = 3;
    private static final int LENGTH = 5;

    /** Takes data over and returns what the peer sees in it. */
    abstract Content read(ArrowData data);

    /** Does the same for data that may have an offset. */
    Content readSlice(ArrowData data) {
        return read(data);
    }

    /** Returns an array that the peer built, cut by the peer to some of its rows. */
    abstract ArrowData write(Content content, int offset, int length);

    private ArrowData write(Content content) {
        int rowSize = content.listSizes().stream().reduce(1, Math::multiplyExact);
        return write(content, 0, content.values().size() / rowSize);
    }

    static Stream<RankClass> all() {
        return Stream.of(TableKind.values()).flatMap(kind -> Stream.of(1, 2, 3).map(rank -> new RankClass(kind, rank)));
    }

    static Stream<RankClass> vectors() {
        return all().filter(type -> type.rank() == 1);
    }

    static Stream<RankClass> matricesAndCubes() {
        return all().filter(type -> type.rank() > 1);
    }

    static Stream<RankClass> addressable() {
        return all().filter(type -> type.kind() != TableKind.BOOL);
    }

    @ParameterizedTest
    @MethodSource("addressable")
    void exportsInPlace(RankClass type) {
        Grid grid = type.grid();
        assertThat(read(type.wrap(grid))).isEqualTo(type.rank() == 1 ? grid.columnMajor() : grid.tensor());
        if (type.rank() > 1) {
            assertThat(read(type.writeTensor(grid))).isEqualTo(grid.tensor());
        }
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void theMaskHasTheArraysShape(RankClass type) {
        Grid grid = type.grid().withNulls();
        long nulls = grid.cells().stream().filter(Objects::isNull).count();
        for (Content form : List.of(grid.columnMajor(), grid.lists(), grid.permutedTensor())) {
            assertThat(type.nulls(write(form))).containsExactly(grid.validity(), nulls);
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void exportsFlat(RankClass type) {
        Grid grid = type.grid();
        assertThat(read(type.export("export", grid.array()))).isEqualTo(grid.columnMajor());
    }

    @ParameterizedTest
    @MethodSource("all")
    void exportsMasked(RankClass type) {
        Grid grid = type.grid().withNulls();
        assertThat(read(type.export("export", grid.array(), grid.validity()))).isEqualTo(grid.columnMajor());
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void exportsFromAWriter(RankClass type) {
        for (Grid grid : List.of(type.grid(), type.grid().withNulls())) {
            assertThat(read(type.write(grid))).isEqualTo(grid.columnMajor());
        }
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void exportsASliceOfAVector(RankClass type) {
        Grid grid = type.grid().withNulls();
        try (ArrowData whole = type.export("export", grid.array(), grid.validity())) {
            assertThat(readSlice(whole.slice(OFFSET, 70)).values())
                    .isEqualTo(grid.rows(OFFSET, 70).cells());
        }
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void passesAnEmptyVector(RankClass type) {
        Grid empty = type.grid().rows(0, 0);
        assertThat(read(type.export("export", empty.array()))).isEqualTo(empty.columnMajor());
        assertThat(type.view("view", write(empty.lists()))).isEqualTo(empty);
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void exportsColumnMajor(RankClass type) {
        Content expected = type.grid().columnMajor();
        assertThat(read(type.exportFlat("exportColumnMajor", type.grid(), expected.values())))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void exportsATensor(RankClass type) {
        Grid grid = type.grid();
        assertThat(read(type.export("exportTensor", grid.array()))).isEqualTo(grid.tensor());
        assertThat(read(type.exportFlat("exportTensor", grid, grid.cells()))).isEqualTo(grid.tensor());
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void exportsASliceOfATensor(RankClass type) {
        Grid grid = type.grid();
        try (ArrowData whole = type.export("exportTensor", grid.array())) {
            assertThat(readSlice(whole.slice(OFFSET, LENGTH)))
                    .isEqualTo(grid.rows(OFFSET, LENGTH).tensor());
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void importsFlat(RankClass type) {
        assertImports(type, Grid::columnMajor, type.rank() == 1);
    }

    @ParameterizedTest
    @MethodSource("all")
    void importsPlainListsAndBareArrays(RankClass type) {
        assertImports(type, Grid::lists, true);
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void importsATensor(RankClass type) {
        assertImports(type, Grid::tensor, true);
    }

    @ParameterizedTest
    @MethodSource("matricesAndCubes")
    void importsAPermutedTensor(RankClass type) {
        assertImports(type, Grid::permutedTensor, true);
    }

    /** Reads one form by copy and through both views, with and without nulls, and if it can be sliced, as a slice. */
    private void assertImports(RankClass type, Function<Grid, Content> form, boolean sliceable) {
        Grid grid = type.grid();
        Grid masked = grid.withNulls();
        assertThat(type.importArray(write(form.apply(grid)))).isEqualTo(grid);
        assertThat(type.view("sharedView", write(form.apply(grid)))).isEqualTo(grid);
        assertThat(type.view("view", write(form.apply(masked)))).isEqualTo(masked);
        if (sliceable) {
            assertThat(type.importArray(write(form.apply(grid), OFFSET, LENGTH)))
                    .isEqualTo(grid.rows(OFFSET, LENGTH));
            assertThat(type.view("view", write(form.apply(masked), OFFSET, LENGTH)))
                    .isEqualTo(masked.rows(OFFSET, LENGTH));
        }
    }
}

package dev.arrowsmith.types;

import static dev.arrowsmith.kit.Probes.FLAGS;
import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.MAP;
import static dev.arrowsmith.kit.Probes.MATRIX;
import static dev.arrowsmith.kit.Probes.REQUIRED_STRING;
import static dev.arrowsmith.kit.Probes.ROUTE;
import static dev.arrowsmith.kit.Probes.SET;
import static dev.arrowsmith.kit.Probes.SHAPE;
import static dev.arrowsmith.kit.Probes.TENSOR;
import static dev.arrowsmith.kit.Probes.TRIPLE;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static java.util.Arrays.asList;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.kit.Exported;
import dev.arrowsmith.kit.Probes.Dot;
import dev.arrowsmith.kit.Probes.Pin;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.kit.Probes.Side;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The exact formats and buffers of lists, maps, records and sealed interfaces. */
@NullMarked
class NestedExportTest {
    sealed interface Pay {}

    record Card(String digits) implements Pay {}

    record Cash() implements Pay {}

    record Pair<A, B>(A left, @Nullable B right) {}

    record Containers(
            @ArrowColumn(kind = {ArrowKind.LARGE_LIST, ArrowKind.UINT8})
            List<int[]> large,

            @ArrowColumn(unit = ArrowUnit.SECONDS) Map<Instant, Optional<Instant>> times,
            @ArrowColumn(dictionary = true) @Nullable String[] words,
            @ArrowColumn(shape = 2) List<Set<Long>> two,
            Pair<Integer, String> pair) {}

    record Unions(
            Pay plain,

            @ArrowColumn(kind = ArrowKind.DENSE_UNION) @Nullable
            Pay dense,

            @ArrowColumn(kind = ArrowKind.SPARSE_UNION) @Nullable
            Pay sparse) {}

    record Inner(
            Side side,
            @ArrowColumn(dictionary = true) String word,
            @ArrowColumn(kind = ArrowKind.DENSE_UNION) Pay dense,
            @ArrowColumn(kind = ArrowKind.SPARSE_UNION) Pay sparse,
            List<String> list,
            @ArrowColumn(shape = 2) long[] fixed) {}

    @ArrowRecord
    record Outer(@Nullable Inner inner) {}

    @Test
    void lists() {
        INTS.writes(asList(new int[] {1, 2}, null, new int[0]), "v +l? valid=101 [0, 2, 2, 2]\n  item i [1, 2]");
        FLAGS.writes(
                List.of(new boolean[] {true}, new boolean[9], new boolean[] {true}),
                "v +l [0, 1, 10, 11]\n  item b bits=10000000001");
        MATRIX.writes(
                List.<int[][]>of(new int[][] {{1}, {2, 3}}), "v +l [0, 2]\n  item +l [0, 1, 3]\n    item i [1, 2, 3]");
        SET.writes(List.of(new LinkedHashSet<>(List.of("z", "a"))), "v +l [0, 2]\n  item u [0, 1, 2] 'za'");
    }

    @Test
    void aNullFixedSizeListTakesItsSlots() {
        TRIPLE.writes(asList(null, new int[] {1, 2, 3}), "v +w:3? valid=01 rows=2\n  item i [0, 0, 0, 1, 2, 3]");
        TENSOR.writes(asList(null, new int[][] {{1, 2, 3}, {4, 5, 6}}), """
            v +w:6? {ARROW:extension:name=arrow.fixed_shape_tensor, ARROW:extension:metadata={"shape":[2,3]}} valid=01 rows=2
              item i? [0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6]\
            """);
        TRIPLE.refusesToWrite(List.of(new int[3], new int[4]), Code.SHAPE, "Column 'v', row 1", "found 4 elements");
        TENSOR.refusesToWrite(List.<int[][]>of(new int[][] {{1, 2, 3}, {4}}), Code.SHAPE, "Column 'v[1]', row 0");
    }

    @Test
    void aMapsEntriesAndKeysAreNotNullable() {
        Map<String, @Nullable Integer> map = new LinkedHashMap<>();
        map.put("z", null);
        map.put("a", 1);
        MAP.writes(asList(map, null), """
            v +m? valid=10 [0, 2, 2]
              entries +s rows=2
                key u [0, 1, 2] 'za'
                value i? valid=01 [0, 1]\
            """);
        MAP.refusesToWrite(List.of(Collections.singletonMap(null, 1)), Code.NULL, "Column 'v[0].key', row 0");
    }

    @Test
    void attributesReachTheInnermostElementAndAMapsValue() {
        Instant second = Instant.ofEpochSecond(1);
        Containers row = new Containers(
                List.of(new int[] {255}),
                Map.of(second, Optional.of(second)),
                new String[] {"a", null},
                List.of(Set.of(1L), Set.of()),
                new Pair<>(1, null));
        Exported.roundTrip(NestedExportTest_ContainersArrow.CODEC, List.of(row), """
            large +L [0, 1]
              item +l [0, 1]
                item C [255]
            times +m [0, 1]
              entries +s rows=1
                key tsn:UTC [1000000000]
                value tss:UTC? [1]
            words +l [0, 2]
              item i? valid=10 [0, 0]
                (dictionary) u [0, 1] 'a'
            two +w:2 rows=1
              item +l [0, 1, 1]
                item l [1]
            pair +s rows=1
              left i [1]
              right u? valid=0 [0, 0] ''
            """);
    }

    @Test
    void aSealedInterfaceInEachForm() {
        Pay card = new Card("42");
        Exported.roundTrip(
                NestedExportTest_UnionsArrow.CODEC,
                List.of(
                        new Unions(card, card, card),
                        new Unions(new Cash(), new Cash(), new Cash()),
                        new Unions(card, null, null)),
                """
                plain +s rows=3
                  Card +s? valid=101 rows=3
                    digits u [0, 2, 2, 4] '4242'
                  Cash b? valid=010 bits=010
                dense +ud:0,1? types=[0, 1, 0] [0, 0, 1]
                  Card +s? valid=10 rows=2
                    digits u [0, 2, 2] '42'
                  Cash b? bits=1
                sparse +us:0,1? types=[0, 1, 0]
                  Card +s? valid=100 rows=3
                    digits u [0, 2, 2, 2] '42'
                  Cash b? valid=010 bits=010
                """);
    }

    @Test
    void aNullStructHasAValidPlaceholderInEveryChild() {
        Exported.roundTrip(NestedExportTest_OuterArrow.CODEC, List.of(new Outer(null)), """
            inner +s? valid=0 rows=1
              side c [0]
                (dictionary) u [0, 3, 7, 17] 'BUYSELLSELL_SHORT'
              word i [0]
                (dictionary) u [0, 0] ''
              dense +ud:0,1 types=[0] [0]
                Card +s? valid=0 rows=1
                  digits u [0, 0] ''
                Cash b? bits=
              sparse +us:0,1 types=[0]
                Card +s? valid=0 rows=1
                  digits u [0, 0] ''
                Cash b? valid=0 bits=0
              list +l [0, 0]
                item u [0] ''
              fixed +w:2 rows=1
                item l [0, 0]
            """);
    }

    @Test
    void aNullWhereNoneIsAllowedIsNamedByPathAndRow() {
        Point point = new Point(1, "a");
        REQUIRED_STRING.refusesToWrite(asList("a", null), Code.NULL, "Column 'v', row 1", "@Nullable");
        ROUTE.refusesToWrite(List.of(List.of(point), asList(point, null)), Code.NULL, "Column 'v[1]', row 1");
        ROUTE.refusesToWrite(
                List.of(List.of(point), List.of(point, point, new Point(1, null))),
                Code.NULL,
                "Column 'v[2].label', row 1");
        SHAPE.refusesToWrite(List.of(new Dot(), new Pin(null)), Code.NULL, "Column 'v.Pin.at', row 1");
        Unions fine = new Unions(new Cash(), new Cash(), null);
        assertFails(
                Code.NULL,
                () -> NestedExportTest_UnionsArrow.export(List.of(fine, new Unions(new Cash(), new Card(null), null))),
                "Column 'dense.Card.digits', row 1");
        assertFails(Code.NULL, () -> NestedExportTest_UnionsArrow.export(asList(fine, null)), "Row 1");
        assertFails(
                Code.NULL, () -> NestedExportTest_UnionsArrow.export(new LinkedHashSet<>(asList(fine, null))), "Row 1");
    }
}

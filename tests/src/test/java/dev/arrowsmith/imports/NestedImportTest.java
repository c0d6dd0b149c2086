package dev.arrowsmith.imports;

import static dev.arrowsmith.kit.Probes.INTS;
import static dev.arrowsmith.kit.Probes.MAP;
import static dev.arrowsmith.kit.Probes.MATRIX;
import static dev.arrowsmith.kit.Probes.NESTED_TEXT;
import static dev.arrowsmith.kit.Probes.POINT;
import static dev.arrowsmith.kit.Probes.ROUTE;
import static dev.arrowsmith.kit.Probes.SET;
import static dev.arrowsmith.kit.Probes.SHAPE;
import static dev.arrowsmith.kit.Probes.TENSOR;
import static dev.arrowsmith.kit.Probes.TENSOR_OF_LISTS;
import static dev.arrowsmith.kit.Probes.TRIPLE;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.binary;
import static dev.arrowsmith.testing.RawArrays.booleans;
import static dev.arrowsmith.testing.RawArrays.dictionary;
import static dev.arrowsmith.testing.RawArrays.fixedList;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.map;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.runs;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static dev.arrowsmith.testing.RawBuffer.int32;
import static dev.arrowsmith.testing.RawBuffer.int8;
import static java.util.Arrays.asList;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes.Circle;
import dev.arrowsmith.kit.Probes.Dot;
import dev.arrowsmith.kit.Probes.Label;
import dev.arrowsmith.kit.Probes.Pin;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawBuffer;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(ReleasedOnce.class)
class NestedImportTest {
    private static final String TENSOR_NAME = "arrow.fixed_shape_tensor";
    private static final int[][] TWO_BY_THREE = {{1, 2, 3}, {4, 5, 6}};

    @ParameterizedTest
    @ValueSource(strings = {"+l", "+L", "+vl", "+vL"})
    void everyListLayoutReadsAlikeWithOffsetsAtEachLevel(String format) {
        RawArray inner = list(format, utf8("-", "a", null, "b").slice(1, 3), 0, 0, 2, 2, 3)
                .validity("1101")
                .slice(1, 3);
        NESTED_TEXT.reads(
                list(format, inner, 0, 2, 2, 2, 3).validity("1101"),
                asList(asList("a", null), null),
                List.of(),
                null,
                List.of(List.of("b")));
        INTS.reads(list(format, numbers("l", 0, 1, 2, 3).slice(1, 3), 1, 3, 3), new int[] {2, 3}, new int[0]);
        TRIPLE.reads(list(format, numbers("i", 1, 2, 3), 0, 0, 3).validity("01"), null, new int[] {1, 2, 3});
        TRIPLE.refuses(list(format, numbers("i", 1, 2), 0, 2), Code.SHAPE, "found 2 elements", "asks for 3");
        INTS.refuses(list(format, numbers("i", 1, 2, null), 0, 1, 3), Code.NULL, "Column 'v[1]', row 1");
        INTS.refuses(list(format, numbers("i", 1), 0, 2), Code.OFFSET, "row 0");
    }

    @Test
    void listViewsMayOverlapAndComeInAnyOrder() {
        RawArray views = RawArray.of("+vl", 3, RawBuffer.NULL, int32(2, 0, 1), int32(1, 3, 1));
        INTS.reads(views.children(numbers("i", 1, 2, 3)), new int[] {3}, new int[] {1, 2, 3}, new int[] {2});
        SET.reads(
                views.children(utf8("z", "y", "x")),
                Set.of("x"),
                new LinkedHashSet<>(List.of("z", "y", "x")),
                Set.of("y"));
    }

    @Test
    void whatANullParentHidesIsNeverJudged() {
        POINT.reads(
                struct(
                                numbers("l", null, 1L << 40, 1).name("x"),
                                utf8(null, null, "a").name("label"))
                        .validity("001"),
                null,
                null,
                new Point(1, "a"));
        TRIPLE.reads(fixedList(3, numbers("i", null, null, null, 1, 2, 3)).validity("01"), null, new int[] {1, 2, 3});
        INTS.reads(list("+l", numbers("i", null, 1), 0, 1, 2).validity("01"), null, new int[] {1});
        MAP.reads(map(utf8("k", "k"), numbers("i", 1, 2), 0, 2, 2).validity("01"), null, Map.of());
    }

    @Test
    void eachOffsetOfANestedStructIsAppliedOnce() {
        RawArray points = struct(
                        numbers("i", 0, 0, 0, 1, 2).slice(2, 3).name("x"),
                        utf8("-", "-", "a", "b").slice(1, 3).name("label"))
                .slice(1, 2);
        POINT.reads(points, new Point(1, "a"), new Point(2, "b"));
        ROUTE.reads(list("+l", points, 1, 2, 2), List.of(new Point(2, "b")), List.of());
    }

    @Test
    void mapsMatchTheirChildrenByPositionAndKeepTheirOrder() {
        Map<String, Integer> first = new LinkedHashMap<>();
        first.put("z", 1);
        first.put("a", null);
        RawArray entries = struct(
                        utf8("-", "z", "a").name("keys"),
                        numbers("l", 0, 1, null).name("values"))
                .slice(1, 2)
                .name("key_value");
        for (String format : List.of("+m", "+l", "+L")) {
            MAP.reads(list(format, entries, 0, 2, 2, 2).validity("101"), first, null, Map.of());
        }
        MAP.refuses(map(utf8(null, "a"), numbers("i", 1, 2), 0, 2), Code.NULL, "v[0].key");
        MAP.refuses(list("+l", utf8("a"), 0, 1), Code.TYPE, "a key and a value");
    }

    @Test
    void aDuplicateInASetOrMapIsRefused() {
        MAP.refuses(map(utf8("k", "k", "k"), numbers("i", 1, 2, 3), 0, 1, 3), Code.VALUE, "row 1", "duplicate");
        SET.refuses(list("+l", utf8("k", "k", "k"), 0, 1, 3), Code.VALUE, "row 1", "duplicate");
    }

    @Test
    void aTensorsPermutationIsApplied() {
        RawArray plain =
                tensor("{\"shape\": [2, 3], \"dim_names\": [\"a]\", \"b\"]}", 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6);
        RawArray permuted = tensor("{\"permutation\":[1,0],\"shape\":[3,2]}", 1, 4, 2, 5, 3, 6, 1, 4, 2, 5, 3, 6);
        RawArray fromRust = tensor(
                "{\"shape\":[3,2],\"dim_names\":null,\"permutations\":[1,0]}", 1, 4, 2, 5, 3, 6, 1, 4, 2, 5, 3, 6);
        for (RawArray column : List.of(plain, permuted, fromRust)) {
            TENSOR.reads(column, TWO_BY_THREE, TWO_BY_THREE);
            MATRIX.reads(column, TWO_BY_THREE, TWO_BY_THREE);
        }
        TENSOR.refuses(tensor("{\"shape\":[3,2]}", 1, 2, 3, 4, 5, 6), Code.SHAPE, "[3, 2]");
        TENSOR.refuses(tensor("{\"shape\":[6]}", 1, 2, 3, 4, 5, 6), Code.SHAPE, "[6]");
        TENSOR.refuses(tensor("{\"shape\":[2,3]", 1, 2, 3, 4, 5, 6), Code.LAYOUT, "malformed");
        String both = "{\"shape\":[3,2],\"permutation\":[1,0],\"permutations\":[0,1]}";
        TENSOR.refuses(tensor(both, 1, 2, 3, 4, 5, 6), Code.LAYOUT, "differ");
    }

    @Test
    void aPermutedTensorIsNoFlatArray() {
        INTS.refuses(tensor("{\"permutation\":[1,0],\"shape\":[3,2]}", 1, 4, 2, 5, 3, 6), Code.SHAPE, "[2, 3]");
    }

    @Test
    void aShapeReadsFlatAndNestedListsOfTheRightSize() {
        RawArray six = numbers("i", 1, 2, 3, 4, 5, 6);
        TENSOR.reads(list("+l", six, 0, 0, 6).validity("01"), null, TWO_BY_THREE);
        TENSOR.reads(list("+l", fixedList(3, six), 0, 0, 2).validity("01"), null, TWO_BY_THREE);
        TENSOR.reads(fixedList(6, six), (Object) TWO_BY_THREE);
        TENSOR.refuses(list("+l", six, 0, 5), Code.SHAPE, "found 5 elements", "asks for 6");
        TENSOR.refuses(fixedList(3, fixedList(2, six)), Code.SHAPE, "found 3 elements", "asks for 2");
    }

    @Test
    void aShapeOfListsReadsAFlatListOfLists() {
        RawArray cells = list("+l", numbers("i", 1, 2, 3), 0, 1, 3);
        int[][][] expected = {{{1}, {2, 3}}};
        TENSOR_OF_LISTS.reads(fixedList(2, cells), (Object) expected);
        TENSOR_OF_LISTS.reads(fixedList(1, fixedList(2, cells)), (Object) expected);
    }

    @Test
    void unionsMatchCasesByNameAndTypeIdsThroughTheFormat() {
        RawArray sparse = RawArray.of("+us:5,7,9", 4, int8(9, 5, 7, 9))
                .children(
                        struct(
                                        numbers("i", 0, 3, 0, 0).name("size"),
                                        utf8(null, "a", null, null).name("text"))
                                .name("label"),
                        booleans(null, null, true, null).name("dot"),
                        numbers("f", 1.5, 0, 0, null).name("circle"));
        SHAPE.reads(sparse, new Circle(1.5), new Label("a", 3), new Dot(), null);

        RawArray point = struct(numbers("i", 0, 4).name("x"), utf8("-", "p").name("label"))
                .slice(1, 1);
        RawArray dense = RawArray.of("+ud:9,0", 4, int8(0, 9, 0, 0), int32(1, 0, 0, 2))
                .children(
                        point.name("Pin"),
                        struct(numbers("g", 1, 2, null).name("radius"))
                                .validity("110")
                                .name("Circle"));
        SHAPE.reads(dense, new Circle(2), new Pin(new Point(4, "p")), new Circle(1), null);
    }

    @Test
    void aUnionsUnknownCaseIsRefusedWhereItOccurs() {
        RawArray union = RawArray.of("+us:0,1", 2, int8(0, 1))
                .children(numbers("g", 1, 0).name("Circle"), utf8("", "x").name("Blob"));
        SHAPE.reads(union.copy().length(1), new Circle(1));
        SHAPE.refuses(union, Code.TYPE, "row 1", "'Blob'", "[Circle, Dot, Label, Pin]");
        SHAPE.refuses(union.buffer(0, int8(0, 2)), Code.OFFSET, "row 1", "type id 2");
    }

    @Test
    void aUnionsFlagMustBeTrue() {
        RawArray union = RawArray.of("+us:0", 2, int8(0, 0))
                .children(booleans(true, false).name("Dot"));
        SHAPE.refuses(union, Code.VALUE, "row 1", "found false for the case 'Dot'");
    }

    @Test
    void aStructOfCasesHasExactlyOneSet() {
        RawArray cases = struct(
                numbers("g", 1, null, null, 2).name("Circle"),
                booleans(false, true, null, true).name("Dot"));
        SHAPE.reads(cases.copy().validity("1100"), new Circle(1), new Dot(), null, null);
        SHAPE.refuses(cases, Code.VALUE, "row 2", "found 0 of the cases");
        SHAPE.refuses(cases.slice(3, 1), Code.VALUE, "row 0", "found 2 of the cases");
    }

    @Test
    void anErrorGivesThePathTheRowWhatWasFoundAndTheFix() {
        RawArray points = struct(
                numbers("l", 1, 2, 3, 1L << 32).name("x"),
                utf8("a", "b", "c", "d").name("label"));
        ROUTE.refuses(
                list("+l", points, 0, 1, 4),
                Code.VALUE,
                "Column 'v[2].x', row 1: found 4294967296, but int holds -2147483648 to 2147483647. Use a wider type");
        ROUTE.refuses(
                list("+l", struct(numbers("tdD", 1).name("x"), utf8("a").name("label")), 0, 1),
                Code.TYPE,
                "Column 'v[0].x', row 0: found date32");
    }

    @Test
    void anErrorNamesTheRowThatWasReadAlsoWhereValuesAreShared() {
        RawArray hidden = list("+l", list("+l", dictionary(binary("u", new byte[] {-1}), 0, 0), 0, 1, 2), 1, 1, 2);
        assertFails(Code.VALUE, () -> NESTED_TEXT.read(Probe.batch(hidden).toData()), "Column 'v[0][0]', row 1");
    }

    @Test
    void anErrorNeverNamesARowUnderANullRecord() {
        RawArray invalid = binary("u", new byte[] {-1});
        for (RawArray shared : List.of(dictionary(invalid.copy(), 0, 0, 0), runs(invalid.copy(), 3))) {
            RawArray points = struct(numbers("i", 1, 2, 3).name("x"), shared.name("label"))
                    .validity("001");
            assertFails(Code.VALUE, () -> POINT.read(Probe.batch(points).toData()), "Column 'v.label', row 2");
        }
    }

    @Test
    void anErrorNamesTheFirstRowThatUsesASharedValueHoweverItGetsThere() {
        RawArray texts = dictionary(binary("u", new byte[] {'a'}, new byte[] {-1}), 1, 1, 0, 1);
        RawArray inner = list("+l", texts, 0, 1, 2, 4);

        RawArray firstUnderANull = list("+l", inner.copy(), 0, 2, 3).validity("01");
        RawArray reordered = list("+l", dictionary(inner, 2, 1), 0, 0, 1, 2);
        for (RawArray lists : List.of(firstUnderANull, reordered)) {
            try (ArrowData data = Probe.batch(lists).toData()) {
                assertFails(Code.VALUE, data::validate, "Column 'v[0][1]', row 1");
            }
        }
    }

    @Test
    void aFaultBelowListsOfSizeZeroBelongsToNoRow() {
        RawArray lists = RawArray.of("+w:0", 1, RawBuffer.NULL).children(runs(binary("u", new byte[] {-1}), 1));
        try (ArrowData data = lists.toData()) {
            assertFails(Code.VALUE, data::validate, "unused position 0");
        }
    }

    private static RawArray tensor(String json, Number... values) {
        return fixedList(6, numbers("i", values)).extension(TENSOR_NAME, json);
    }
}

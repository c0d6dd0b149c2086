package dev.arrowsmith.imports.layouts;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordSourceTest {
    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "_",
            "0",
            "class",
            "null",
            "record",
            "toString",
            "hashCode",
            "equals",
            "java",
            "dev",
            "a_b",
            "aB",
            "A B",
            "temp_max",
            "tempMax",
            "TEMP_MAX",
            "größe",
            "名前",
            "😀",
            "𠀋",
            "İ",
            "ß",
            "String",
            "List",
            "Object",
            "Override",
            "ArrowColumn",
            "ArrowData",
            "View",
            "Writer",
            "Codec",
            "Row",
            "RowArrow",
            "length",
            "row",
            "\"); int x = (\"",
            "\\u0022",
            "*/",
            "$L",
            "two\nlines\r",
            "\u202e",
            "n".repeat(300));

    @TempDir
    Path folder;

    private static ArrowField field(String name, String format, ArrowField... children) {
        return ArrowField.of(name, format, true, children);
    }

    private static ArrowField required(String name, String format) {
        return ArrowField.of(name, format, false);
    }

    private static ArrowField struct(String name, Stream<ArrowField> children) {
        return field(name, "+s", children.toArray(ArrowField[]::new));
    }

    private static ArrowField withMetadata(ArrowField field, String key, String value) {
        return ((Field) field).withMetadata(((Field) field).rawMetadata().with(key, value));
    }

    private static ArrowField map(String name, String key, String value) {
        return field(name, "+m", ArrowField.of("entries", "+s", false, required("key", key), field("value", value)));
    }

    private static List<String> names(ArrowField parent) {
        return parent.children().stream().map(ArrowField::name).toList();
    }

    /** Returns the schema that each record exports. */
    private List<ArrowField> compile(ArrowField schema, String... names) throws Exception {
        List<ArrowField> exported = new ArrayList<>();
        for (String name : names) {
            try (CompiledSchemas compiled =
                    new CompiledSchemas(Map.of(name, schema), Files.createTempDirectory(folder, ""))) {
                exported.add(compiled.get(name).codec().field());
            }
        }
        return exported;
    }

    @Test
    void readsAsIfWrittenByHand() {
        ArrowField schema = field(
                "",
                "+s",
                required("order_id", "l"),
                field("placed_at", "tsu:Europe/Paris"),
                field("Unit Price", "d:10,2"),
                field("sizes", "+l", required("item", "S")),
                map("tags", "u", "g"),
                field("legs", "+l", field("item", "+s", field("from_city", "u"), required("km", "f"))),
                field("payment", "+ud:3,7", field("cash", "n"), field("1", "u")));

        assertThat(schema.toRecordSource("Order")).isEqualTo("""
            import dev.arrowsmith.ArrowColumn;
            import dev.arrowsmith.ArrowKind;
            import dev.arrowsmith.ArrowRecord;
            import dev.arrowsmith.ArrowUnit;
            import java.math.BigDecimal;
            import java.time.Instant;
            import java.util.List;
            import java.util.Map;

            @ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE)
            public record Order(
                    long orderId,
                    @ArrowColumn(unit = ArrowUnit.MICROS, timezone = "Europe/Paris") Instant placedAt,
                    @ArrowColumn(name = "Unit Price", precision = 10, scale = 2) BigDecimal unitPrice,
                    @ArrowColumn(kind = ArrowKind.UINT16) int[] sizes,
                    Map<String, Double> tags,
                    List<Leg> legs,
                    @ArrowColumn(kind = ArrowKind.DENSE_UNION) Payment payment) {

                public record Leg(String fromCity, float km) {}

                public sealed interface Payment {}

                public record Cash() implements Payment {}

                @ArrowRecord(name = "1", naming = ArrowRecord.Naming.SNAKE_CASE)
                public record Case1(String value) implements Payment {}
            }
            """);
    }

    @Test
    void awkwardNamesSurviveAsColumnsStructsAndCases() throws Exception {
        String typeIds =
                IntStream.range(0, AWKWARD.size()).mapToObj(String::valueOf).collect(Collectors.joining(","));
        ArrowField schema = field(
                "",
                "+s",
                struct("structs", AWKWARD.stream().map(name -> field(name, "+s", field("at", "tsn:UTC")))),
                field(
                        "cases",
                        "+us:" + typeIds,
                        AWKWARD.stream().map(name -> field(name, "u")).toArray(ArrowField[]::new)));

        ArrowField exported = compile(schema, "Row").getFirst();
        ArrowField flat = compile(struct("", AWKWARD.stream().map(name -> field(name, "I"))), "Row")
                .getFirst();

        assertThat(names(flat)).isEqualTo(AWKWARD);
        assertThat(exported.children().getFirst()).isEqualTo(schema.children().getFirst());
        assertThat(names(exported.children().get(1))).containsExactlyInAnyOrderElementsOf(AWKWARD);
    }

    @Test
    void theRecordMayHaveTheNameOfATypeThatItUses() throws Exception {
        ArrowField schema =
                field("", "+s", field("dev", "C"), field("java", "+l", field("item", "u")), field("a_bc", "tsm:"));

        assertThat(compile(schema, "String", "List", "ArrowKind", "ArrowRecord", "ArrowData", "Object"))
                .allSatisfy(exported -> assertThat(exported.children()).isEqualTo(schema.children()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "class", "record", "1st", "a.B", "A {} class B", "View", "A\u0000"})
    void aNameThatNoRecordCanHaveIsRefused(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> field("", "+s").toRecordSource(name))
                .withMessageContaining("cannot name");
    }

    @Test
    void metadataAndZonesStayText() throws Exception {
        String text = "\")} \\u0022 */ é😀\n\0=";
        ArrowField column = withMetadata(field("plain", "i"), "\"k\"", text);
        ArrowField schema = withMetadata(
                field("", "+s", column, field("odd", "tsn:\") int x, (\""), field("compact", "tsn:+0530")),
                "note",
                text);

        ArrowField exported = compile(schema, "Row").getFirst();

        assertThat(exported.metadata()).isEqualTo(Map.of("note", text));
        assertThat(exported.children())
                .containsExactly(column, field("odd", "tsn:UTC"), field("compact", "tsn:+05:30"));
    }

    @Test
    void metadataThatNoAnnotationHoldsIsLeftOut() throws Exception {
        ArrowField schema = withMetadata(withMetadata(field("", "+s"), "a=b", "c"), "long", "é".repeat(40_000));

        assertThat(compile(withMetadata(schema, "kept", ""), "Row").getFirst().metadata())
                .isEqualTo(Map.of("kept", ""));
    }

    @Test
    void anExtensionTypeIsKeptOnlyWithItsStorage() throws Exception {
        ArrowField json = withMetadata(field("json", "U"), Metadata.EXTENSION_NAME, "arrow.json");
        ArrowField views = withMetadata(field("views", "+vl", field("item", "i")), Metadata.EXTENSION_NAME, "custom");

        assertThat(compile(field("", "+s", json, views), "Row").getFirst().children())
                .containsExactly(json, field("views", "+l", field("item", "i")));
    }

    @Test
    void aMapWhoseKeyNeedsAttributesIsAListOfEntries() {
        assertThat(field("", "+s", map("prices", "d:5,1", "u")).toRecordSource("Row"))
                .contains("List<PriceEntry> prices")
                .contains("PriceEntry(@ArrowColumn(precision = 5, scale = 1) BigDecimal key, String value)");
    }

    @Test
    void aStructMayBeAsWideAsARecord() throws Exception {
        ArrowField widest = struct("", IntStream.range(0, 254).mapToObj(i -> required("c" + i, "l")));
        ArrowField tooWide = struct("wide", IntStream.range(0, 255).mapToObj(i -> required("c" + i, "i")));

        assertThat(names(compile(widest, "Row").getFirst())).isEqualTo(names(widest));
        assertFails(
                Code.TYPE,
                () -> field("", "+s", tooWide).toRecordSource("Row"),
                "'wide'",
                "255 columns",
                "at most 254");
    }

    @Test
    void aSchemaMayBeAsDeepAsTheLimit() throws Exception {
        ArrowField lists = field("item", "u");
        ArrowField unions = field("leaf", "u");
        for (int depth = 1; depth < 64; depth++) {
            lists = field("item", "+l", lists);
            unions = field("union", "+us:0", unions);
        }
        ArrowField tooDeep = field("", "+s", unions);

        assertThat(compile(field("", "+s", lists), "Row").getFirst().children()).containsExactly(lists);
        assertFails(Code.TYPE, () -> tooDeep.toRecordSource("Row"), "deeper than the limit of 64");
    }

    @Test
    void whatNoRecordReadsIsRefused() {
        ArrowField twins = field("", "+s", field("pair", "+s", field("a", "i"), field("a", "u")));
        ArrowField crowd = struct(
                "",
                IntStream.range(0, 40)
                        .mapToObj(i -> struct("a" + i, IntStream.range(0, 40).mapToObj(j -> field("b" + j, "+s")))));

        assertFails(Code.TYPE, () -> field("n", "i").toRecordSource("Row"), "int32", "ArrowData.batch");
        assertFails(Code.TYPE, () -> twins.toRecordSource("Row"), "'pair'", "two columns named \"a\"");
        assertFails(Code.TYPE, () -> crowd.toRecordSource("Row"), "more than 1000 nested types");
    }
}

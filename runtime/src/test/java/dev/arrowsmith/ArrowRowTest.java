package dev.arrowsmith;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawValues;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ArrowRowTest {
    private static final ArrowField SCHEMA = ArrowField.struct(
            "",
            ArrowField.of("id", long.class),
            ArrowField.decimal("price", 12, 2),
            ArrowField.list("tags", ArrowField.of("item", String.class)),
            ArrowField.map("blobs", ArrowField.of("", String.class), ArrowField.of("", byte[].class)));

    private final ArrowRow row =
            ArrowRow.of(SCHEMA, 1, new BigDecimal("9.5"), List.of("a"), Map.of("k", new byte[] {1}));

    @Test
    void theFactoriesGiveTheFieldsOfARecord() {
        assertThat(SCHEMA)
                .hasToString("struct<id: int64 not null, price: decimal128(12, 2), tags: list<item: utf8>,"
                        + " blobs: map<entries: struct<key: utf8 not null, value: binary> not null>> not null");
        assertThat(ArrowField.decimal("d", 39, 0).format()).isEqualTo("d:39,0,256");
        assertThat(ArrowField.of("u", UUID.class)
                        .withName("v")
                        .withNullable(false)
                        .withMetadata("k", "é"))
                .hasToString(
                        "v: binary[16] not null {ARROW:extension:name=arrow.uuid, ARROW:extension:metadata=, k=é}");
        assertThatThrownBy(() -> ArrowField.of("d", BigDecimal.class)).hasMessageContaining("ArrowField.decimal");
        assertThatThrownBy(() -> ArrowField.of("l", List.class)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> SCHEMA.withName("a\0")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aRowIsAnImmutableValueOfItsColumnsTypes() {
        ((byte[]) ((Map<?, ?>) row.get("blobs")).get("k"))[0] = 9;

        assertThat(row).hasToString("{id=1, price=9.50, tags=[a], blobs={k=0x01}}");
        assertThat(row.get(0)).isEqualTo(1L);
        assertThat(row.asMap()).containsKeys("id", "price").containsEntry("tags", List.of("a"));
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(SCHEMA);
        ArrowRow back = codec.importRows(codec.export(List.of(row))).getFirst();
        assertThat(back).isEqualTo(row).hasSameHashCodeAs(row);
    }

    @Test
    void aValueIsReadByTheImportRules() {
        assertThat(row.get("ID", int.class)).isEqualTo(1);
        assertThat(row.get("price", double.class)).isEqualTo(9.5);
        assertFails(Code.VALUE, () -> row.get("price", long.class), "Column 'price': found 9.50");
        assertFails(Code.TYPE, () -> row.get("id", String.class));
        assertFails(Code.TYPE, () -> row.get("cost"), "missing");
        ArrowRow empty = ArrowRow.of(SCHEMA, 1, null, null, null);
        assertThat(empty.get("price", Long.class)).isNull();
        assertFails(Code.NULL, () -> empty.get("price", long.class));
        assertFails(Code.NULL, () -> ArrowRow.of(SCHEMA, null, null, null, null), "Column 'id'");
        assertFails(Code.SHAPE, () -> ArrowRow.of(SCHEMA, 1));
        assertFails(Code.VALUE, () -> ArrowRow.of(SCHEMA, 1, new BigDecimal("0.001"), null, null), "Column 'price'");
    }

    @Test
    void aCodecConvertsOtherColumnsAndRowsToItsSchema() {
        ArrowField narrow = ArrowField.struct("", ArrowField.of("b", String.class), ArrowField.of("a", int.class));
        RawArray batch = RawArrays.struct(
                RawArrays.numbers("g", 2.0, null).name("A"),
                RawArrays.utf8("x", "y").name("b"));
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(narrow);

        assertThat(codec.importRows(batch.copy().slice(0, 1).toData())).containsExactly(ArrowRow.of(narrow, "x", 2));
        assertFails(Code.NULL, () -> codec.importRows(batch.toData()), "Column 'A', row 1");
        assertThat(codec.importRows(codec.export(
                        ArrowRow.stream(ArrowStream.of(batch.toData())).toList().subList(0, 1))))
                .containsExactly(ArrowRow.of(narrow, "x", 2));
        assertFails(Code.TYPE, () -> codec.export(List.of(row)), "'id'", "missing");
    }

    @Test
    void onlyAProducerPutsANullWhereTheFlagAllowsNone() {
        ArrowField strict = ArrowField.struct("", ArrowField.of("a", long.class));
        ArrowRow lenient = ArrowRow.of(ArrowField.struct("", ArrowField.of("a", Long.class)), new Object[] {null});

        assertFails(Code.NULL, () -> ArrowRow.codec(strict).export(List.of(lenient)), "Column 'a', row 0");
    }

    @Test
    void nothingOfAStreamIsLost() {
        RawArray twice = RawArrays.map(RawArrays.utf8("k", "k"), RawArrays.numbers("L", -1L, 2), 0, 2);
        RawArray batch =
                RawArrays.struct(twice.name("m"), RawArrays.numbers("I", -1).name("m"));

        ArrowRow read = ArrowRow.stream(ArrowStream.of(batch.toData())).toList().getFirst();

        assertThat(read).hasToString("{m=[{key=k, value=18446744073709551615}, {key=k, value=2}], m=4294967295}");
        assertFails(Code.TYPE, read::asMap, "twice");
        try (ArrowData again = ArrowRow.codec(read.field()).export(List.of(read));
                ArrowData original = batch.toData()) {
            assertThat(RawValues.of(again)).isEqualTo(RawValues.of(original));
        }
    }

    @Test
    void anEnumsDictionaryHoldsItsConstantsAlone() {
        ArrowField schema = ArrowField.struct("", ArrowField.of("day", DayOfWeek.class));
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(schema);

        try (ArrowData data = codec.export(List.of(ArrowRow.of(schema, DayOfWeek.FRIDAY)))) {
            assertThat(RawValues.of(RawReader.of(data).child(0).dictionary())).hasSize(7);
            assertThat(codec.importRows(data).getFirst().get("day", DayOfWeek.class))
                    .isEqualTo(DayOfWeek.FRIDAY);
        }
        assertFails(Code.VALUE, () -> codec.export(List.of(ArrowRow.of(schema, "SOMEDAY"))), "SOMEDAY", "MONDAY");
    }

    @Test
    void theValuesMayComeInAnArrayOfAnyClass() {
        ArrowField schema = ArrowField.struct("", ArrowField.of("a", long.class), ArrowField.of("b", double.class));
        Object[] boxes = List.of(1, 2).toArray(new Integer[0]);
        assertThat(ArrowRow.of(schema, boxes)).hasToString("{a=1, b=2.0}");
    }

    @Test
    void aRowHoldsATimeAsItsColumnDoes() {
        ArrowField schema = ArrowField.struct(
                "",
                ArrowField.of("at", "tsm:UTC", true),
                ArrowField.of("time", "tts", true),
                ArrowField.of("span", "tDu", true));
        ArrowRow fine = ArrowRow.of(
                schema, Instant.ofEpochSecond(1, 2_000_003), LocalTime.of(1, 2, 3, 4), Duration.ofNanos(1001));
        assertThat(fine).hasToString("{at=1970-01-01T00:00:01.002Z, time=01:02:03, span=PT0.000001S}");
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(schema);
        assertThat(codec.importRows(codec.export(List.of(fine)))).containsExactly(fine);
    }

    @Test
    void anOrderedDictionaryKeepsItsRanksInAnotherSchema() {
        List<ArrowRow> rows = rowsOf(
                ordered(RawArrays.utf8("low", "high"), 1, 0).name("level"),
                ordered(RawArrays.utf8("S", "M", "L"), 2, 0).name("size"));
        List<ArrowField> columns = rows.getFirst().field().children();
        ArrowField wider = ArrowField.struct(
                "",
                columns.get(0).withName("added").withNullable(true),
                columns.get(1).withNullable(true),
                columns.get(0));
        try (ArrowData data = ArrowRow.codec(wider).export(rows)) {
            RawReader batch = RawReader.of(data);
            assertThat(RawValues.of(batch.child(0).dictionary())).isEmpty();
            assertThat(RawValues.of(batch.child(1).dictionary())).containsExactly("S", "M", "L");
            assertThat(RawValues.of(batch.child(2).dictionary())).containsExactly("low", "high");
        }
    }

    @Test
    void anOrderedDictionaryKeepsItsRanksWithinRuns() {
        List<ArrowRow> rows = rowsOf(RawArrays.runs(ordered(RawArrays.utf8("S", "M", "L"), 2, 0), 2, 3)
                .name("size"));
        try (ArrowData data = ArrowRow.codec(rows.getFirst().field()).export(rows)) {
            assertThat(RawValues.of(RawReader.of(data).child(0).child(1).dictionary()))
                    .containsExactly("S", "M", "L");
        }
    }

    @Test
    void aStreamStartsANewBatchWhereOrdersDiffer() {
        List<ArrowRow> rows = List.of(
                rowsOf(ordered(RawArrays.utf8("b", "c"), 1).name("v")).getFirst(),
                rowsOf(ordered(RawArrays.utf8("a", "b"), 1).name("v")).getFirst());
        try (ArrowStream stream = ArrowRow.codec(rows.getFirst().field()).exportStream(rows);
                ArrowData first = stream.next();
                ArrowData second = stream.next()) {
            assertThat(RawValues.of(RawReader.of(first).child(0).dictionary())).containsExactly("b", "c");
            assertThat(RawValues.of(RawReader.of(second).child(0).dictionary())).containsExactly("a", "b");
        }
    }

    /** To go through the dictionary for each row would take minutes. */
    @Test
    @Timeout(60)
    void rowsOfSeveralBatchesMayAlternate() {
        String[] levels = IntStream.range(0, 20_000).mapToObj(Integer::toString).toArray(String[]::new);
        List<ArrowRow> two = List.of(
                rowsOf(ordered(RawArrays.utf8(levels), 7).name("v")).getFirst(),
                rowsOf(ordered(RawArrays.utf8(levels), 3).name("v")).getFirst());
        List<ArrowRow> rows =
                IntStream.range(0, 40_000).mapToObj(i -> two.get(i % 2)).toList();
        ArrowCodec<ArrowRow> codec = ArrowRow.codec(two.getFirst().field());
        assertThat(codec.importRows(codec.export(rows))).isEqualTo(rows);
        assertThat(codec.importRows(codec.export(two))).isEqualTo(two);
    }

    private static RawArray ordered(RawArray values, Number... indices) {
        return RawArrays.dictionary(values, indices).flags(1 | RawArray.NULLABLE);
    }

    private static List<ArrowRow> rowsOf(RawArray... columns) {
        return ArrowRow.stream(ArrowStream.of(RawArrays.struct(columns).toData()))
                .toList();
    }

    @Test
    void aCodecIsSerializable() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(ArrowRow.codec(SCHEMA.withMetadata("k", "v")));
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(((ArrowCodec<?>) in.readObject()).field()).isEqualTo(SCHEMA.withMetadata("k", "v"));
        }
    }
}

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
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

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
        ArrowRow empty = ArrowRow.of(SCHEMA, null, null, null, null);
        assertThat(empty.get("price", Long.class)).isNull();
        assertFails(Code.NULL, () -> empty.get("price", long.class));
        assertFails(Code.NULL, () -> ArrowRow.codec(SCHEMA).export(List.of(row, empty)), "Column 'id', row 1");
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

package dev.arrowsmith.column;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchReaderTest {
    @Test
    void itConvertsByValueFromAnyEncoding() {
        RawArray batch = RawArrays.struct(
                RawArrays.dictionary(RawArrays.numbers("i", 4, null, 6), 2, 1, 0, null)
                        .name("Unit Price"),
                RawArrays.runs(RawArrays.utf8("2024-03-04", "2024-03-05"), 3, 4).name("day"),
                RawArrays.list("+vl", RawArrays.numbers("c", 1, 2, 3), 0, 0, 1, 1, 3)
                        .name("sizes"));
        try (BatchReader reader = BatchReader.of(batch.slice(1, 3).toData())) {
            DoubleReader price = reader.column("unit_price").asDoubles();
            ListReader sizes = reader.column(2).asLists();
            IntReader size = sizes.elements().asInts();

            assertThat(reader.nextBlock()).isEqualTo(3);
            assertThat(price.get(1)).isEqualTo(4);
            assertThat(List.of(price.isNull(0), price.isNull(2))).containsOnly(true);
            assertFails(Code.NULL, () -> price.get(0), "Column 'Unit Price', row 0", "isNull");
            assertThat(reader.column("day").as(LocalDate.class).get(2)).isEqualTo(LocalDate.of(2024, 3, 5));
            assertThat(sizes.size(2)).isEqualTo(2);
            assertThat(size.get(sizes.element(2, 1))).isEqualTo(3);
            assertThat(reader.column("sizes").as(long[].class).get(2)).containsExactly(2, 3);
            assertThat(reader.column("sizes").as(Object.class).get(0)).isEqualTo(List.of((byte) 1));
            assertThatThrownBy(() -> price.get(3)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> sizes.element(0, 1)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThat(reader.nextBlock()).isZero();
            assertThatThrownBy(() -> price.get(1)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void readersBelowAListForgetTheBlockBefore() {
        ArrowField point = ArrowField.struct("item", ArrowField.list("xs", ArrowField.of("item", long.class)));
        ArrowField schema = ArrowField.struct("", ArrowField.list("points", point));
        ArrowRow row = ArrowRow.of(schema, List.of(ArrowRow.of(point, List.of(7L))));
        try (BatchReader reader = BatchReader.of(ArrowRow.codec(schema).export(Collections.nCopies(2000, row)))) {
            ListReader points = reader.column(0).asLists();
            ListReader xs = points.elements().asStruct().column(0).asLists();
            LongReader x = xs.elements().asLongs();
            reader.nextBlock();
            int j = points.element(0, 0);
            assertThat(xs.size(j)).isOne();
            int k = xs.element(j, 0);
            assertThat(x.get(k)).isEqualTo(7);
            assertThat(xs.size(j)).isOne();

            assertThat(reader.nextBlock()).isPositive();

            assertThatThrownBy(() -> xs.element(j, 0)).isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> x.get(k)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aBatchThatContinuesAStreamCountsItsRows() {
        try (BatchBuilder builder = BatchBuilder.of(ArrowField.struct("", ArrowField.of("n", Byte.class)), 100)) {
            int i = builder.next();
            assertFails(Code.VALUE, () -> builder.column(0).set(i, 1000), "Column 'n', row 100");
            try (BatchReader reader = BatchReader.of(builder.export(), 200)) {
                IntReader numbers = reader.column(0).asInts();
                reader.nextBlock();
                assertFails(Code.NULL, () -> numbers.get(0), "Column 'n', row 200");
            }
        }
    }

    @Test
    void theRowsBeforeAFaultAreRead() {
        Number[] values = LongStream.range(0, 2000)
                .map(row -> row == 700 ? -1 : row)
                .boxed()
                .toArray(Number[]::new);
        try (BatchReader reader = BatchReader.of(
                RawArrays.struct(RawArrays.numbers("L", values).name("n")).toData())) {
            LongReader numbers = reader.column("n").asLongs();
            List<Long> read = new ArrayList<>();

            assertFails(
                    Code.VALUE,
                    () -> {
                        for (int count; (count = reader.nextBlock()) > 0; ) {
                            IntStream.range(0, count).forEach(i -> read.add(numbers.get(i)));
                        }
                    },
                    "Column 'n', row 700",
                    "18446744073709551615");
            assertThat(read).isEqualTo(LongStream.range(0, 700).boxed().toList());
            assertThatThrownBy(() -> numbers.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    @Test
    void aTypeThatDoesNotSuitIsRefusedAtItsFirstValue() {
        BatchReader reader = BatchReader.of(
                RawArrays.struct(RawArrays.booleans(null, true).name("flag")).toData());
        ValueReader<String> texts = reader.column("flag").as(String.class);

        assertThat(reader.nextBlock()).isOne();
        assertFails(Code.TYPE, reader::nextBlock, "Column 'flag', row 1", "String reads text");
        assertFails(Code.TYPE, () -> reader.column("flog"), "missing");
        assertThatThrownBy(() -> reader.column("flag").as(Thread.class)).isInstanceOf(IllegalArgumentException.class);
        reader.close();
        assertFails(Code.STATE, reader::nextBlock);
        assertThatThrownBy(() -> texts.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertFails(Code.TYPE, () -> BatchReader.of(RawArrays.booleans(true).toData()), "struct");
    }
}

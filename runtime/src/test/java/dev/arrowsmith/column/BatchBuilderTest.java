package dev.arrowsmith.column;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.testing.RawValues;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BatchBuilderTest {
    private static final ArrowField SCHEMA = ArrowField.struct(
            "",
            ArrowField.of("id", long.class),
            ArrowField.of("name", String.class),
            ArrowField.struct("at", ArrowField.of("x", int.class), ArrowField.of("label", String.class)),
            ArrowField.list("sizes", ArrowField.of("item", Short.class)));

    private final BatchBuilder batch = BatchBuilder.of(SCHEMA);
    private final LongBuilder id = batch.column("id").asLongs();
    private final TextBuilder name = batch.column("Name").asStrings();
    private final StructBuilder at = batch.column(2).asStruct();
    private final ListBuilder sizes = batch.column("sizes").asLists();

    @AfterEach
    void close() {
        batch.close();
    }

    @Test
    void aLongIsNotRoundedOnItsWayToADouble() {
        try (BatchBuilder batch = BatchBuilder.of(ArrowField.struct("", ArrowField.of("x", double.class)))) {
            DoubleBuilder x = batch.column("x").asDoubles();
            int i = batch.next();

            assertFails(Code.VALUE, () -> x.set(i, (1L << 53) + 1), "9007199254740993");
            x.set(i, 1L << 53);

            assertThat(ArrowRow.codec(batch.field())
                            .importRows(batch.export())
                            .getFirst()
                            .get("x"))
                    .isEqualTo(0x1p53);
        }
    }

    @Test
    void whatIsLeftUnsetIsNull() {
        id.set(batch.next(), 1);
        int i = batch.next();
        id.set(i, 2);
        name.set(i, "é");
        at.column("x").set(i, 5);
        sizes.start(i, 3);
        sizes.next();
        sizes.elements().asLongs().set(sizes.next(), 7);

        assertThat(exported()).containsExactly("{1, null, null, null}", "{2, é, {5, null}, [null, 7, null]}");
    }

    @Test
    void whatCannotBeNullIsRefusedAndItsRowStaysOpen() {
        int i = batch.next();
        assertFails(Code.NULL, batch::next, "Column 'id', row 0", "left unset");
        id.set(i, 1);
        at.column("label").set(i, "a");
        assertFails(Code.NULL, batch::export, "Column 'at.x', row 0");
        batch.dropRow();

        assertThat(exported()).isEmpty();
    }

    @Test
    void aWrongIndexThrows() {
        assertThatThrownBy(() -> id.set(0, 1)).isInstanceOf(IndexOutOfBoundsException.class);
        int i = batch.next();
        id.set(i, 1);
        at.setNull(i);

        for (Runnable call : List.<Runnable>of(
                () -> id.set(i, 2),
                () -> id.set(i + 1, 2),
                () -> name.set(-1, ""),
                () -> at.column("x").set(i, 1),
                () -> sizes.elements().set(0, 1))) {
            assertThatThrownBy(call::run).isInstanceOf(IndexOutOfBoundsException.class);
        }
        assertThat(exported()).containsExactly("{1, null, null, null}");
    }

    @Test
    void aValueConvertsExactlyOrIsRefusedWhole() {
        int i = batch.next();
        assertFails(Code.VALUE, () -> id.set(i, 1.5), "Column 'id', row 0", "whole numbers");
        assertFails(Code.VALUE, () -> id.set(i, new BigDecimal("1e999999999")), "INT64 holds");
        assertFails(Code.TYPE, () -> id.set(i, "1"), "java.lang.String");
        assertFails(Code.VALUE, () -> name.set(i, new byte[] {-1}), "not valid UTF-8");
        assertFails(Code.VALUE, () -> sizes.set(i, List.of(1, 40_000)), "Column 'sizes[1]', row 0", "INT16");
        assertFails(Code.TYPE, name::asLongs, "Column 'name'", "LongBuilder");
        id.set(i, new BigDecimal("3.00"));
        sizes.set(i, new int[] {1, 2});

        assertThat(exported()).containsExactly("{3, null, null, [1, 2]}");
    }

    @Test
    void theSameBuildersServeTheNextBatchAndErrorsCountOn() {
        for (int round = 0; round < 2; round++) {
            List<String> expected = new ArrayList<>();
            for (int row = 0; row < 1500; row++) {
                int i = batch.next();
                id.set(i, row);
                name.set(i, row % 3 == round ? null : "n" + row);
                sizes.set(i, Collections.nCopies(row % 4, row));
                expected.add("{" + row + ", " + (row % 3 == round ? null : "n" + row) + ", null, "
                        + Collections.nCopies(row % 4, row) + "}");
            }
            assertThat(batch.size()).isEqualTo(1500);
            assertThat(batch.byteSize()).isPositive();
            assertThat(exported()).isEqualTo(expected);
        }
        assertFails(Code.NULL, () -> id.setNull(batch.next()), "row 3000", "make its field nullable");
    }

    @Test
    void itBelongsToOneThreadUntilItCloses() {
        int i = batch.next();
        assertThatThrownBy(() -> CompletableFuture.runAsync(batch::export).join())
                .hasCauseInstanceOf(WrongThreadException.class);
        batch.close();

        assertFails(Code.STATE, () -> id.set(i, 1));
        assertFails(Code.STATE, batch::next);
        assertFails(Code.TYPE, () -> BatchBuilder.of(ArrowField.of("id", long.class)), "struct");
    }

    private List<String> exported() {
        try (ArrowData data = batch.export()) {
            data.validate();
            assertThat(data.field()).isEqualTo(SCHEMA);
            return RawValues.of(data);
        }
    }
}

package dev.arrowsmith.docs;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.nulls;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.testing.RawArray;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** docs/errors.md explains every code, and each message that it shows is a real one. */
class ErrorsPageTest {
    @NullMarked
    record Leg(int quantity) {}

    @NullMarked
    @ArrowRecord
    record Order(List<Leg> legs) {}

    private final String page = String.join("\n", Page.lines(Path.of("../docs/errors.md")));

    @Test
    void everyCodeHasARow() {
        assertThat(Code.values()).allSatisfy(code -> assertThat(page).contains("\n| `" + code + "` |"));
    }

    @Test
    void theMessagesAreReal() {
        RawArray legs = list("+l", struct(numbers("l", 1, 2, 3, 5_000_000_000L).name("quantity")), 0, 1, 4);
        assertShown(
                Code.VALUE,
                () -> ErrorsPageTest_OrderArrow.importRows(
                        struct(legs.name("legs")).toData()));
        assertShown(
                Code.TYPE,
                () -> TradeArrow.importRows(
                        struct(nulls(0).name("id"), nulls(0).name("ticker")).toData()));
        assertShown(Code.NULL, () -> TradeArrow.export(List.of(new Trade(1, null, 0, null))));
        assertShown(Code.SHAPE, () -> PricesArrow.export(new Prices(new long[2], new double[3], new String[2])));
    }

    @Test
    void thePlaceNeedsNoParsing() {
        RawArray legs = list("+l", struct(numbers("l", 1, 2, 3, 5_000_000_000L).name("quantity")), 0, 1, 4);
        assertFails(
                        Code.VALUE,
                        () -> ErrorsPageTest_OrderArrow.importRows(
                                struct(legs.name("legs")).toData()))
                .isInstanceOfSatisfying(ArrowException.class, e -> {
                    assertThat(e.column()).contains("legs[2].quantity");
                    assertThat(e.row()).hasValue(1);
                });
    }

    private void assertShown(Code code, ThrowingCallable call) {
        assertFails(code, call).satisfies(e -> assertThat(page).contains("\n" + e.getMessage() + "\n"));
    }
}

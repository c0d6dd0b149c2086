package dev.arrowsmith.imports;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from before and after a renaming, joined by name, have both columns, each with nulls for the other's rows. */
class RenamedColumnTest {
    record Visit(@ArrowColumn(aliases = "user") String userId) {}

    record Both(
            String userId, @ArrowColumn(name = "user_id") String former) {}

    @ArrowRecord
    record Site(List<Visit> visits) {}

    @ArrowTable
    record Visits(@ArrowColumn(aliases = "user") String[] userId) {}

    @ArrowTable
    record Texts(@ArrowColumn(aliases = "user") StringColumn userId) {}

    private static RawArray joined(String old) {
        return RawArrays.struct(
                RawArrays.utf8("x", null, "ann").name(old),
                RawArrays.utf8("bob", null, null).name("userId"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"user", "USER", "user_id"})
    void aNullBesideAValueUnderAnotherNameIsRefused(String old) {
        List<Consumer<ArrowData>> imports = List.of(
                RenamedColumnTest_VisitArrow::importRows,
                data -> RenamedColumnTest_VisitArrow.importStream(ArrowStream.of(data))
                        .forEach(Objects::requireNonNull),
                RenamedColumnTest_VisitsArrow::importTable,
                RenamedColumnTest_TextsArrow::importTable,
                data -> {
                    try (var view = RenamedColumnTest_VisitArrow.view(data)) {
                        view.columns().userId();
                    }
                });
        for (Consumer<ArrowData> read : imports) {
            assertFails(Code.VALUE, () -> read.accept(joined(old).toData()), "Column 'userId', row 2", '"' + old + '"');
        }
        RawArray nested =
                RawArrays.struct(RawArrays.list("+l", joined(old), 0, 1, 3).name("visits"));
        assertFails(
                Code.VALUE, () -> RenamedColumnTest_SiteArrow.importRows(nested.toData()), "'visits[1].userId', row 1");
    }

    @Test
    void theExactNameStillWinsAndTwoNullsAreOne() {
        assertThat(RenamedColumnTest_VisitArrow.importRows(
                        joined("user").slice(0, 2).toData()))
                .containsExactly(new Visit("bob"), new Visit(null));
    }

    @Test
    void aColumnThatAnotherComponentReadsIsNoRival() {
        assertThat(RenamedColumnTest_BothArrow.importRows(joined("user_id").toData()))
                .endsWith(new Both(null, "ann"));
    }
}

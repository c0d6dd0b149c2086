package dev.arrowsmith;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.struct;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawReader;
import dev.arrowsmith.testing.RawValues;
import dev.arrowsmith.testing.ReleasedOnce;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ReleasedOnce.class)
class SelectTest {
    private final RawArray batch = struct(
                    numbers("l", 1, 2, 3).name("user_id").metadata("key", "yes"),
                    utf8("a", "b", "c").name("name"),
                    numbers("g", 0.5, 1.5, 2.5).name("score"))
            .metadata("desk", "rates");

    @Test
    void columnsKeepTheirNamesMetadataAndBuffers() {
        try (ArrowData whole = batch.toData();
                ArrowData some = whole.select("score", "userId")) {
            ArrowField field = whole.field();
            assertThat(some.field().children())
                    .containsExactly(field.children().get(2), field.children().getFirst());
            assertThat(some.field().metadata()).isEqualTo(Map.of("desk", "rates"));
            assertThat(RawReader.of(some).child(1).bufferAddress(1))
                    .isEqualTo(RawReader.of(whole).child(0).bufferAddress(1));
        }
    }

    @Test
    void aSelectionKeepsNullRowsAndOutlivesItsSource() {
        ArrowData whole = batch.validity("110").slice(1, 2).toData();
        try (ArrowData none = whole.select();
                ArrowData some = whole.select("name")) {
            whole.close();
            assertThat(none.length()).isEqualTo(2);
            try (ArrowData names = some.child(0)) {
                assertThat(names.field().name()).isEqualTo("name");
                assertThat(names.nullCount()).isEqualTo(1);
                assertThat(RawValues.of(names).getFirst()).contains("b");
            }
        }
    }

    @Test
    void aFailureLeavesTheSourceValid() {
        try (ArrowData whole = batch.toData();
                ArrowData column = whole.child(2)) {
            assertFails(Code.TYPE, () -> whole.select("name", "age"), "age");
            assertThatIndexOutOfBoundsException().isThrownBy(() -> whole.child(3));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> whole.child(-1));
            assertFails(Code.TYPE, () -> column.select("score"), "only a struct");
            assertFails(Code.TYPE, () -> column.child(0), "only a struct");
            assertThat(whole.length()).isEqualTo(3);
        }
    }
}

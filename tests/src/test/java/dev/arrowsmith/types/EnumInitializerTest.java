package dev.arrowsmith.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An enum may call the generated class of a record that holds it. A class is initialized once, so each test has its own. */
class EnumInitializerTest {
    enum Side {
        BUY,
        SELL;

        static final ArrowField SCHEMA = EnumInitializerTest_OrderArrow.field();
    }

    sealed interface Leg {
        record Open(Side side) implements Leg {}
    }

    @ArrowRecord
    record Order(
            Side side,
            Optional<Side> last,
            @ArrowColumn(shape = {1, 1}) Side[][] grid,
            Map<Side, List<Side>> replies,
            EnumSet<Side> allowed,
            Leg leg) {}

    @Test
    void theGeneratedClassIsUsedFirst() {
        ArrowField field = EnumInitializerTest_OrderArrow.field();

        assertThat(Side.SCHEMA).isEqualTo(field);
    }

    enum Size {
        SMALL,
        LARGE;

        static final List<Shirt> SAMPLES = EnumInitializerTest_ShirtArrow.importRows(
                EnumInitializerTest_ShirtArrow.export(List.of(new Shirt(LARGE))));
    }

    @ArrowRecord
    record Shirt(Size size) {}

    @Test
    void theEnumIsUsedFirst() {
        assertThat(Size.SAMPLES).containsExactly(new Shirt(Size.LARGE));
    }

    enum Suit {
        HEARTS;

        static final ArrowField SCHEMA = EnumInitializerTest_DeckArrow.field();
    }

    @ArrowTable
    record Deck(Suit[] suits) {}

    @Test
    void aTableIsUsedFirst() {
        ArrowField field = EnumInitializerTest_DeckArrow.field();

        assertThat(Suit.SCHEMA).isEqualTo(field);
    }

    enum Eager {
        ONLY;

        Eager() {
            EnumInitializerTest_EarlyArrow.field();
        }
    }

    @ArrowRecord
    record Early(Eager eager) {}

    @Test
    void itsConstructorIsTooEarly() {
        assertThatThrownBy(EnumInitializerTest_EarlyArrow::field)
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .hasMessageEndingWith("Move the call from its constructor to a static field or block");
    }
}

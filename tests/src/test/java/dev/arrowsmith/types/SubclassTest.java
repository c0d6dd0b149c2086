package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowIgnore;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.ArrowValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** An export keeps all of an instance, or refuses it. */
class SubclassTest {
    @ArrowRecord
    static class Payment {
        long id = 1;
    }

    static class Card extends Payment {
        String number = "4242";
    }

    static final class GoldCard extends Card {}

    static final class Cached extends Payment {
        static int instances;
        transient int hash;

        @ArrowIgnore
        String label = "";
    }

    @ArrowRecord
    static class Marker {}

    static final class Marked extends Marker {
        int mark;
    }

    @ArrowValue
    static class Key {
        long value;
    }

    static final class SaltedKey extends Key {
        long salt;
    }

    @ArrowRecord
    record Nested(
            Payment one, List<Payment> list, Map<String, Payment> map, Optional<Payment> maybe, Payment[] array) {}

    @ArrowRecord
    record Flat(@ArrowColumn(flatten = true) Payment payment, Key key, Marker marker) {}

    @ArrowTable
    record Payments(List<Payment> rows) {}

    @ArrowRecord(ignoreSubclassFields = true)
    static class Summary {
        long id = 7;
    }

    static final class Detail extends Summary {
        String text = "dropped";
    }

    /** It is named as Spring, Weld and Javassist name their proxies. */
    static final class Summary$$Proxy extends Summary {}

    static class Revision {
        private long number;

        long getNumber() {
            return number;
        }

        Revision setNumber(long value) {
            Revision copy = new Revision();
            copy.number = value;
            return copy;
        }
    }

    @ArrowRecord
    static final class Draft extends Revision {}

    @Test
    void anInheritedSetterThatCopiesToTheSuperclassIsRefused() {
        assertFails(
                Code.VALUE,
                () -> SubclassTest_DraftArrow.importRows(SubclassTest_DraftArrow.export(List.of(new Draft()))),
                "setNumber returned no",
                "Draft");
    }

    @Test
    void aSubclassThatAddsAFieldIsRefusedWithItsRowAndTheFixes() {
        assertFails(
                Code.VALUE,
                () -> SubclassTest_PaymentArrow.export(List.of(new Payment(), new Card())),
                "ow 1",
                Card.class.getName(),
                "'number'",
                "@ArrowSubtypes",
                "ignoreSubclassFields = true");
        assertFails(
                Code.VALUE, () -> SubclassTest_PaymentArrow.export(List.of(new GoldCard())), "GoldCard", "'number'");
        assertFails(
                Code.VALUE,
                () -> SubclassTest_PaymentArrow.exportStream(List.of(new Card()))
                        .readAll(),
                "Card");
        assertFails(Code.VALUE, () -> SubclassTest_MarkerArrow.export(List.of(new Marked())), "'mark'");
    }

    @Test
    void itIsRefusedWhereverItStands() {
        Payment card = new Card();
        Map<String, Nested> nested = Map.of(
                "one", new Nested(card, null, null, Optional.empty(), null),
                "list", new Nested(null, List.of(card), null, Optional.empty(), null),
                "map", new Nested(null, null, Map.of("k", card), Optional.empty(), null),
                "maybe", new Nested(null, null, null, Optional.of(card), null),
                "array", new Nested(null, null, null, Optional.empty(), new Payment[] {card}));
        nested.forEach((column, row) ->
                assertFails(Code.VALUE, () -> SubclassTest_NestedArrow.export(List.of(row)), column, "'number'"));
        Map<String, Flat> flat = Map.of(
                "'number'", new Flat(card, null, null),
                "'salt'", new Flat(new Payment(), new SaltedKey(), null),
                "'mark'", new Flat(new Payment(), null, new Marked()));
        flat.forEach((field, row) -> assertFails(Code.VALUE, () -> SubclassTest_FlatArrow.export(List.of(row)), field));
        assertFails(Code.VALUE, () -> SubclassTest_PaymentsArrow.export(new Payments(List.of(card))), "'number'");
    }

    @Test
    void aWriterDropsThatRowAlone() {
        try (var writer = SubclassTest_PaymentArrow.writer()) {
            writer.add(new Payment());
            assertFails(Code.VALUE, () -> writer.add(new Card()));
            writer.add(new Payment());

            assertThat(SubclassTest_PaymentArrow.importRows(writer.export())).hasSize(2);
        }
    }

    @Test
    void aSubclassThatAddsNoStatePasses() {
        List<String> captured = new ArrayList<>(List.of("text"));
        Payment anonymous = new Payment() {
            @Override
            public String toString() {
                return captured.getFirst();
            }
        };
        anonymous.id = 5;

        assertThat(SubclassTest_PaymentArrow.importRows(
                        SubclassTest_PaymentArrow.export(List.of(new Cached(), anonymous))))
                .map(payment -> payment.id)
                .containsExactly(1L, 5L);
    }

    @Test
    void aClassMayAskToDropWhatASubclassAdds() {
        assertThat(SubclassTest_SummaryArrow.importRows(SubclassTest_SummaryArrow.export(List.of(new Detail()))))
                .singleElement()
                .isExactlyInstanceOf(Summary.class)
                .returns(7L, summary -> summary.id);
    }

    @Test
    void evenThenNoFieldIsTakenFromAProxy() {
        assertFails(
                Code.VALUE,
                () -> SubclassTest_SummaryArrow.export(List.of(new Summary$$Proxy())),
                "proxy",
                "'id'",
                "getter");
    }
}

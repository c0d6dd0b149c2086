package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ArrowSubtypes;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.parquet.Parquet;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A hierarchy keeps the class of each instance, as a component and as the row. */
class SubtypesTest {
    @ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE, metadata = "source=till")
    @ArrowSubtypes({Wire.class, Card.class, GoldCard.class})
    static class Payment {
        long id;
    }

    static class Card extends Payment {
        String lastDigits = "4242";
    }

    static class GoldCard extends Card {
        int points = 7;
    }

    @ArrowRecord(name = "transfer")
    static class Wire extends Payment {
        String iban = "DE1";
    }

    static final class Cash extends Payment {}

    static final class BlackCard extends GoldCard {
        int lounges;
    }

    @ArrowRecord
    record Order(
            Payment payment,
            @ArrowColumn(kind = ArrowKind.DENSE_UNION) List<Payment> refunds) {}

    @ArrowRecord
    @ArrowSubtypes({Start.class, Stop.class, Pointer.class, Lenient.class})
    interface Event {}

    static class Start implements Event {}

    static final class Restart extends Start {}

    record Stop(int code) implements Event {}

    sealed interface Pointer extends Event {}

    record Click(int x, int y) implements Pointer {}

    record Default() implements Pointer {}

    @ArrowRecord(ignoreSubclassFields = true)
    static class Lenient implements Event {
        int kept = 1;
    }

    static final class Stranger implements Event {}

    @ArrowRecord
    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Point() implements Shape {}

    private static final ArrowCodec<Payment> PAYMENTS = SubtypesTest_PaymentArrow.CODEC;
    private static final ArrowCodec<Event> EVENTS = SubtypesTest_EventArrow.CODEC;

    private static List<Payment> payments() {
        List<Payment> payments = List.of(new GoldCard(), new Payment(), new Wire(), new Card());
        for (int i = 0; i < payments.size(); i++) {
            payments.get(i).id = i;
        }
        return payments;
    }

    private static void assertSame(Object actual, Object expected) {
        assertThat(actual).usingRecursiveComparison().withStrictTypeChecking().isEqualTo(expected);
    }

    @Test
    void theRowHasANullableStructForEachCase() {
        assertThat(PAYMENTS.field().metadata()).containsExactly(entry("source", "till"));
        assertThat(PAYMENTS.field().children())
                .allMatch(column -> column.nullable() && column.format().equals("+s"))
                .extracting(ArrowField::name)
                .containsExactly("card", "gold_card", "payment", "transfer");
        assertThat(PAYMENTS.field().children().get(1).children())
                .extracting(ArrowField::name)
                .containsExactly("id", "last_digits", "points");
    }

    @Test
    void eachRowComesBackAsItsOwnClass() {
        List<Payment> many = IntStream.range(0, 1000)
                .boxed()
                .flatMap(i -> payments().stream())
                .toList();
        List<Payment> back = PAYMENTS.importRows(PAYMENTS.export(many));

        assertThat(back.stream().map(Object::getClass).toList())
                .isEqualTo(many.stream().map(Object::getClass).toList());
        assertSame(List.copyOf(back.subList(3996, 4000)), payments());
    }

    @Test
    void soDoesAComponent() {
        Order order = new Order(new GoldCard(), new ArrayList<>(payments()));

        assertSame(
                SubtypesTest_OrderArrow.importRows(SubtypesTest_OrderArrow.export(List.of(order)))
                        .getFirst(),
                order);
    }

    @Test
    void duckDbSeesOneCaseInEachRowOfTheParquetFile(@TempDir Path folder) {
        Path file = folder.resolve("payments.parquet");
        Parquet.write(file, PAYMENTS.exportStream(payments()));
        String sql = "SELECT list(coalesce(gold_card.id, payment.id, transfer.id, card.id))::VARCHAR AS ids,"
                + " count(card) + count(gold_card) + count(payment) + count(transfer) AS cases FROM read_parquet(?)";

        assertSame(
                PAYMENTS.importStream(Parquet.read(file)).toList().toArray(),
                payments().toArray());
        try (Adbc db = Adbc.duckdb()) {
            assertThat(ArrowRow.stream(db.query(sql, file.toString())).map(ArrowRow::asMap))
                    .containsExactly(Map.of("ids", "[0, 1, 2, 3]", "cases", 4L));
        }
    }

    @Test
    void aSubclassThatIsNotListedIsRefusedWhetherOrNotItAddsAField() {
        for (Payment unlisted : List.of(new Cash(), new BlackCard())) {
            String name = unlisted.getClass().getName();
            assertFails(
                    Code.VALUE, () -> PAYMENTS.export(List.of(new Card(), unlisted)), name, "row 1", "@ArrowSubtypes");
            assertFails(
                    Code.VALUE,
                    () -> SubtypesTest_OrderArrow.export(List.of(new Order(new Card(), List.of(unlisted)))),
                    name,
                    "refunds[0]");
        }
        for (Event unlisted : List.of(new Restart(), new Stranger())) {
            assertFails(
                    Code.VALUE,
                    () -> EVENTS.export(List.of(unlisted)),
                    unlisted.getClass().getName(),
                    "Row 0");
        }
    }

    @Test
    void aCaseMayAskToDropWhatItsSubclassesAdd() {
        Event grown = new Lenient() {
            @SuppressWarnings("unused")
            final int added = 2;
        };

        assertThat(EVENTS.importRows(EVENTS.export(List.of(grown))))
                .singleElement()
                .isExactlyInstanceOf(Lenient.class);
    }

    @Test
    void aWriterDropsOnlyTheRefusedRow() {
        try (var writer = SubtypesTest_EventArrow.writer()) {
            writer.add(new Click(1, 2));
            assertFails(Code.VALUE, () -> writer.add(new Restart()), "Row 1");
            writer.add(new Default());
            writer.add(new Stop(3));

            assertThat(EVENTS.importRows(writer.export())).containsExactly(new Click(1, 2), new Default(), new Stop(3));
        }
    }

    @Test
    void aSealedInterfaceIsARowAndHasAView() {
        List<Shape> shapes = List.of(new Circle(2), new Point());

        try (var view = SubtypesTest_ShapeArrow.view(SubtypesTest_ShapeArrow.export(shapes))) {
            assertThat(List.of(view.row(0), view.row(1))).isEqualTo(shapes);
            assertThat(view.columns().circle().columns().radius().get(0)).isEqualTo(2);
            assertThat(view.columns().circle().isNull(1)).isTrue();
            assertThat(view.columns().point().isNull(0)).isTrue();
            assertThat(view.columns().point().get(1)).isTrue();
        }
    }

    @Test
    void dataThatHasNoneOfTheCasesIsRefused(@TempDir Path folder) {
        Path file = folder.resolve("plain.parquet");
        Parquet.write(
                file,
                ArrowStream.of(
                        RawArrays.struct(RawArrays.numbers("l", 1).name("id")).toData()));

        assertFails(
                Code.TYPE,
                () -> PAYMENTS.importStream(Parquet.read(file)).forEach(Objects::requireNonNull),
                "gold_card");
    }

    @Test
    void aRowOfACaseThatTheReaderLacksIsRefused(@TempDir Path folder) {
        Path file = folder.resolve("shapes.parquet");
        RawArray circles = RawArrays.struct(RawArrays.numbers("g", 1.0, 0.0).name("radius"))
                .validity("10");
        RawArray squares =
                RawArrays.struct(RawArrays.numbers("g", 0.0, 2.0).name("side")).validity("01");
        Parquet.write(
                file,
                ArrowStream.of(RawArrays.struct(circles.name("Circle"), squares.name("Square"))
                        .toData()));

        assertFails(
                Code.VALUE,
                () -> SubtypesTest_ShapeArrow.importStream(Parquet.read(file)).forEach(Objects::requireNonNull),
                "Row 1",
                "0 of the cases");
    }
}

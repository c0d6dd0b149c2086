package good.mapped;

import dev.arrowsmith.*;
import good.vendor.Vendor.*;
import java.time.*;
import java.util.*;

/** The component wins over the type, and the type over the package. */
@ArrowRecord
public record Ranked(
        Instant byPackage,
        @ArrowColumn(unit = ArrowUnit.SECONDS) Instant byComponent,
        Typed byType,
        Quote quote,
        Span span,
        Money price,
        @ArrowColumn(flatten = true, name = "fee_") Money fee,
        @ArrowColumn(adapter = AsText.class) Money text,
        Frozen<Frozen<Money>> frozen,
        @ArrowColumn(adapter = AsText.class) Map<Money, Integer> keys,
        @ArrowColumn(adapter = AsText.class) Map<Year, Year> onlyValues) {
    @ArrowRecord(unit = ArrowUnit.MILLIS, adapters = AsText.class)
    public record Typed(Duration waitTime, Money money, Inner inner, long[] bulk) {}

    public record Inner(Map<Money, Instant> paidAt) {}

    public interface AsText {
        static String toArrow(Money money) { return money.toString(); }
        static Money fromArrow(String text) { return Money.parse(text); }
        static short toArrow(Year year) { return (short) year.getValue(); }
        static Year fromArrow(short year) { return Year.of(year); }
        static Long toArrow(Long number) { return -number; }
        static Long fromArrow(Long number) { return -number; }
    }

    static List<Ranked> samples() {
        Money money = Money.parse("EUR 150");
        Instant at = Instant.ofEpochSecond(5);
        return List.of(new Ranked(at, at, new Typed(Duration.ofMillis(1), money, new Inner(Map.of(money, at)), new long[] {1}),
                new Quote("t", at), new Span(2, 1), money, Money.parse("USD 1"), money,
                Frozen.of(List.of(Frozen.of(List.of(money)))), Map.of(money, 1), Map.of(Year.of(1), Year.of(2))));
    }
}

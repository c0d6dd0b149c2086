package good;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
@ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE, metadata = "version=2")
record Order(
        Side side,
        List<Leg> legs,
        Optional<Leg> bestLeg,
        List<Integer> fills,
        Payment paidBy,
        @ArrowColumn(adapter = Codes.class) List<Currency> currencies,
        @ArrowColumn(aliases = "labels", optional = true) @Nullable Map<String, @Nullable String> tags) {
    enum Side {
        BUY,
        SELL
    }

    record Leg(@ArrowColumn(scale = 2, precision = 12) BigDecimal unitPrice) {}

    sealed interface Payment {}

    record CreditCard(String lastDigits) implements Payment {}

    record Cash() implements Payment {}

    static final class Codes {
        private Codes() {}

        static String toArrow(Currency currency) {
            return currency.getCurrencyCode();
        }

        static Currency fromArrow(String code) {
            return Currency.getInstance(code);
        }
    }
}

package dev.arrowsmith.examples.orders;

import dev.arrowsmith.ArrowColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import org.joda.money.CurrencyUnit;
import org.joda.money.Money;

/** Stores Joda's {@code Money} wherever this package has it. */
final class MoneyAdapter {
    /** Three places hold the dinars too. */
    record Stored(@ArrowColumn(precision = 18, scale = 3) BigDecimal amount, Currency currency) {}

    private MoneyAdapter() {}

    static Stored toArrow(Money money) {
        return new Stored(money.getAmount(), money.getCurrencyUnit().toCurrency());
    }

    static Money fromArrow(Stored stored) {
        return Money.of(CurrencyUnit.of(stored.currency()), stored.amount(), RoundingMode.UNNECESSARY);
    }
}

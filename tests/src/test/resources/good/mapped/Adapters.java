package good.mapped;

import good.vendor.Vendor.Frozen;
import good.vendor.Vendor.Money;
import java.util.Currency;
import java.util.List;

public final class Adapters {
    private Adapters() {}

    public record Parts(Currency currencyCode, long cents) {}

    public static Parts toArrow(Money money) {
        String[] words = money.toString().split(" ");
        return new Parts(Currency.getInstance(words[0]), Long.parseLong(words[1]));
    }

    public static Money fromArrow(Parts parts) {
        return Money.parse(parts.currencyCode() + " " + parts.cents());
    }

    public static <T> List<T> toArrow(Frozen<T> list) {
        return list.items();
    }

    public static <T> Frozen<T> fromArrow(List<T> items) {
        return Frozen.of(items);
    }
}

package good.classes;

import dev.arrowsmith.*;
import good.mapped.*;
import good.vendor.Vendor.*;
import java.util.*;

/** Outside the package whose defaults name these adapters. */
public record Adapted(
        @ArrowColumn(adapter = Adapters.class, kind = ArrowKind.INT16) Frozen<Frozen<Integer>> generic,
        @ArrowColumn(adapter = Ranked.AsText.class) Map<Money, Money> both,
        Ranked.Inner ownPackage) {
    static List<Adapted> samples() {
        Money money = Money.parse("EUR 150");
        return List.of(new Adapted(Frozen.of(List.of(Frozen.of(List.of(1)))), Map.of(money, money), new Ranked.Inner(Map.of())));
    }
}

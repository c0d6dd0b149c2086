package dev.arrowsmith.benchmarks;

import dev.arrowsmith.ArrowRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A record with a map and a sealed type. */
@ArrowRecord
record Payment(long id, Map<String, Double> fees, Method method) {
    /** The most that the keys of one payment's fees take. */
    static final int KEY_BYTES = 17;

    private static final List<String> FEES = List.of("base", "exchange", "fraud");

    sealed interface Method {}

    record Card(long number, int expiry) implements Method {}

    record Wire(long account) implements Method {}

    /** Returns seeded payments of one to three fees. */
    static List<Payment> list(int count) {
        SplittableRandom random = new SplittableRandom(1);
        List<Payment> payments = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Map<String, Double> fees = new LinkedHashMap<>();
            FEES.subList(0, random.nextInt(1, 4)).forEach(fee -> fees.put(fee, random.nextDouble()));
            Method method = random.nextBoolean()
                    ? new Card(random.nextLong(), random.nextInt(2400, 3200))
                    : new Wire(random.nextLong());
            payments.add(new Payment(i, fees, method));
        }
        return payments;
    }

    static int fees(List<Payment> payments) {
        return payments.stream().mapToInt(payment -> payment.fees.size()).sum();
    }
}

package dev.arrowsmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flat record with text, a timestamp and nulls. */
record Trade(
        @ArrowColumn long id,
        @ArrowColumn(name = "px") double price,
        @ArrowColumn(kind = ArrowKind.UINT32) long quantity,
        String symbol,
        Instant at,
        @Nullable Double fee) {
    static final List<String> ASCII = List.of("ACME", "GLOBEX", "INITECH", "HOOLI", "UMBRELLA", "WONKA");
    static final List<String> NON_ASCII = List.of("MÜLLER", "SOCIÉTÉ", "トヨタ", "СБЕР", "腾讯", "ŁÓDŹ");

    /** Returns seeded trades. Each has a string of its own, and one in four has no fee. */
    static Stream<Trade> stream(int count, List<String> symbols) {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, count)
                .mapToObj(i -> new Trade(
                        i,
                        random.nextDouble(1000),
                        random.nextInt(10_000),
                        symbols.get(random.nextInt(symbols.size())) + random.nextInt(100),
                        Instant.ofEpochSecond(1_700_000_000L + i, 1000L * random.nextInt(1_000_000)),
                        random.nextInt(4) == 0 ? null : random.nextDouble()));
    }

    static List<Trade> list(int count, List<String> symbols) {
        return new ArrayList<>(stream(count, symbols).toList());
    }

    static List<Trade> numberedFrom(long firstId, int count) {
        return stream(count, ASCII)
                .map(t -> new Trade(firstId + t.id, t.price, t.quantity, t.symbol, t.at, t.fee))
                .toList();
    }

    /** Returns more trades than the heap has to hold. */
    static Stream<Trade> repeated(int distinct, int repeats) {
        List<Trade> trades = list(distinct, ASCII);
        return IntStream.range(0, repeats * distinct).mapToObj(i -> trades.get(i % distinct));
    }

    long atNanos() {
        return at.getEpochSecond() * 1_000_000_000L + at.getNano();
    }

    static long textBytes(List<Trade> trades) {
        return trades.stream()
                .mapToLong(trade -> trade.symbol.getBytes(UTF_8).length)
                .sum();
    }

    /** Returns a trade of as many objects as this one, and shares none with it. */
    Trade copy() {
        return new Trade(
                id, price, quantity, symbol.replace(symbol.charAt(0), '_'), at.plusNanos(1), fee == null ? null : -fee);
    }
}

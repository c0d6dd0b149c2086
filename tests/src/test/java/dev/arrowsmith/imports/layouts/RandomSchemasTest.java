package dev.arrowsmith.imports.layouts;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Random nested schemas. The properties {@code arrowsmith.firstSeed} and {@code arrowsmith.seeds} try others. */
class RandomSchemasTest extends LayoutContract {
    private static final String PREFIX = "Seed";

    @Override
    List<String> names() {
        int first = Integer.getInteger("arrowsmith.firstSeed", 1);
        return IntStream.range(first, first + Integer.getInteger("arrowsmith.seeds", 25))
                .mapToObj(seed -> PREFIX + seed)
                .toList();
    }

    @Override
    Sample sample(String name) throws IOException {
        return new Sample("arbitrary.py", "arbitrary_batches(int(argument))", name.substring(PREFIX.length()));
    }
}

package dev.arrowsmith.imports.layouts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.peers.Python;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema and its batches in pyarrow, which is also the judge of what becomes of them. */
final class Sample implements AutoCloseable {
    final Python python = new Python();
    final ArrowField field;

    /** Runs a script, and then an expression that gives the schema and the list of batches. */
    Sample(String script, String expression, String argument) throws IOException {
        for (String name : List.of("logical.py", script)) {
            try (InputStream source = Sample.class.getResourceAsStream(name)) {
                python.run(new String(source.readAllBytes(), UTF_8));
            }
        }
        python.put("argument", argument);
        python.run("schema, batches = " + expression);
        field = python.field("schema");
    }

    /** A range of rows of one batch, which the Python variables {@code whole}, {@code part} and {@code expected} hold. */
    record Part(int offset, int length) {}

    /** Visits each batch whole, and cut so that its offset falls within, on and past the first byte of a bitmap. */
    void forEachPart(Consumer<Part> visitor) {
        for (int batch = 0; batch < count("batches"); batch++) {
            python.run("whole = batches[" + batch + "]\nwhole.validate(full=True)\nall_rows = rows(whole)");
            int rows = count("whole");
            Stream.of(
                            new Part(0, rows),
                            new Part(3, rows - 4),
                            new Part(8, 1),
                            new Part(0, rows / 2),
                            new Part(rows, 0))
                    .filter(part -> part.length >= 0 && part.offset + part.length <= rows)
                    .distinct()
                    .forEach(part -> {
                        python.run("offset, length = " + part.offset + ", " + part.length);
                        python.run("part, expected = whole.slice(offset, length), all_rows[offset : offset + length]");
                        visitor.accept(part);
                    });
        }
    }

    /** Returns all the batches, and sets {@code expected} to their rows. */
    ArrowStream stream() {
        python.run("expected = [row for batch in batches for row in rows(batch)]");
        return python.stream("pa.RecordBatchReader.from_batches(schema, batches)");
    }

    /** Asserts that Java values are those of a Python list of texts. */
    void assertValues(ArrowField of, List<?> values, String expected) {
        python.put(
                "found",
                values.stream().map(value -> JavaValues.text(of, value) + "\n").collect(Collectors.joining()));
        python.run("same(found.splitlines(), " + expected + ")");
    }

    /** Takes a batch over, and asserts that both sides find it valid and that it has the {@code expected} rows. */
    void assertRows(ArrowData batch) {
        try (batch) {
            batch.validate();
            python.putBatch("result", batch);
        }
        python.run("check(result, expected, schema)");
    }

    private int count(String expression) {
        return Integer.parseInt(python.eval("len(" + expression + ")"));
    }

    @Override
    public void close() {
        python.close();
    }
}

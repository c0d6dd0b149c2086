package dev.arrowsmith.internal.convert;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.FieldText;

/**
 * The rule of a Java type that cannot read a column. Producers guess the type of a column that has no values, so it fails
 * only once it meets one.
 *
 * @param reads says what the Java type reads instead
 * @param <T> the Java type
 */
public record Mismatch<T>(Match match, String reads) implements ValueRule<T> {
    @Override
    public T read(ArrayNode node, long row) {
        throw errorAt(node, row);
    }

    @Override
    public <R> ValueRule<R> then(Converter<T, R> converter) {
        return new Mismatch<>(match, reads);
    }

    public ArrowException errorAt(ArrayNode node, long row) {
        String value = Failures.quote(ValueText.fitted(ValueText.of(node, row)));
        return node.error(
                Code.TYPE, row, "found " + FieldText.brief(match.field()) + " with the value " + value + reads);
    }

    /** Returns the error for a producer whose types are no guesses. */
    public ArrowException error() {
        return match.error(Code.TYPE, "found " + FieldText.brief(match.field()) + reads);
    }

    /** Refuses the first row that is present. */
    public void requireNone(Selection rows) {
        for (int i = 0; i < rows.count(); i++) {
            if (!rows.isNull(i)) {
                throw errorAt(rows.node(), rows.row(i));
            }
        }
    }
}

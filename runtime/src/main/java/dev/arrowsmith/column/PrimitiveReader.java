package dev.arrowsmith.column;

import dev.arrowsmith.internal.convert.NumberConversion;

/** Reads a column as a Java primitive, from a block that a subclass holds. */
abstract class PrimitiveReader extends TypedReader {
    final NumberConversion conversion;

    PrimitiveReader(ColumnReader column, NumberConversion conversion) {
        super(column, conversion.mismatch());
        this.conversion = conversion;
        column.use.takes(Math.max(1, conversion.primitive().kind.width));
    }

    @Override
    final String nullAdvice() {
        return "the Java type is not nullable. Use its box if it is a primitive, and mark it @Nullable";
    }
}

package dev.arrowsmith.spi.codec;

import dev.arrowsmith.column.ColumnBuilder;
import dev.arrowsmith.column.ColumnReader;
import dev.arrowsmith.internal.record.RecordType;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Decoder;
import dev.arrowsmith.spi.Encoder;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Ties a record's schema, encoder and decoder together. It is not serializable: {@link ConstantCodec} is.
 *
 * @param <T> the record
 */
public final class RecordCodec<T> {
    final RecordType<T> type;

    /** Takes the schema, which it asks for at first use, and what makes an encoder and a decoder for it. */
    public RecordCodec(
            Supplier<Column> schema,
            Function<ColumnBuilder, Encoder<T>> encoders,
            Function<ColumnReader, Decoder<T>> decoders) {
        this.type = new RecordType<>(schema, encoders, decoders);
    }

    /** Takes the same for a type that has no decoder, so that an import releases its argument and throws. */
    public RecordCodec(Supplier<Column> schema, Function<ColumnBuilder, Encoder<T>> encoders, String exportOnly) {
        this(schema, encoders, column -> {
            throw new UnsupportedOperationException(exportOnly + " cannot be imported, since it is exportOnly");
        });
    }
}

package dev.arrowsmith.spi.codec;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.internal.record.RecordType;
import dev.arrowsmith.internal.record.TypedCodec;

/**
 * Lets a generated enum with one constant be the {@link ArrowCodec}, and so be serialized by name.
 *
 * @param <T> the record
 */
@SuppressWarnings("exports") // Only the runtime asks for the type.
public interface ConstantCodec<T> extends TypedCodec<T> {
    /** Returns the codec that does the work. */
    RecordCodec<T> delegate();

    @Override
    default RecordType<T> type() {
        return delegate().type;
    }
}

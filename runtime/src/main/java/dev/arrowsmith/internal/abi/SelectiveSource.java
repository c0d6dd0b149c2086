package dev.arrowsmith.internal.abi;

import dev.arrowsmith.internal.schema.Field;
import java.util.function.Function;

/**
 * A source in parts, such as files, that can leave columns out. One schema for all parts may be costly or impossible,
 * so {@link #field()} is called only for a consumer that needs it.
 */
@SuppressWarnings("try") // As its supertype.
public interface SelectiveSource extends BatchSource {
    /**
     * Asks that each batch keep the schema of its own part, with only the columns whose positions {@code wanted} returns
     * for that schema, in ascending order. Returns false, and changes nothing, if a batch has been read already.
     */
    boolean select(Function<Field, int[]> wanted);

    /** Returns the schema of the batch that was exported last. */
    Field batchField();
}

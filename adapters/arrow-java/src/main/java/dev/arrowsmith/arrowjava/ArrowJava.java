package dev.arrowsmith.arrowjava;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Moves record batches to and from Arrow Java's {@link VectorSchemaRoot} and {@link ArrowReader}. Values are shared,
 * but for some dictionaries, a root that shares its own with another, and a batch with an offset at any depth, which
 * Arrow Java would ignore.
 *
 * <p>An allocator must stay open until all that was moved through it is closed or released.
 */
public final class ArrowJava {
    private ArrowJava() {}

    /**
     * Takes a record batch over as a root, which the caller closes and must not write to.
     *
     * @throws ArrowException {@code TYPE} if a column has a dictionary, or a type that Arrow Java cannot hold
     */
    public static VectorSchemaRoot toRoot(BufferAllocator allocator, ArrowData batch) {
        try (batch;
                CDataDictionaryProvider none = new CDataDictionaryProvider()) {
            Refusals.requireNoDictionary(batch.field());
            return toRoot(allocator, batch, none);
        }
    }

    /**
     * Takes a record batch over as a root and its dictionaries. The caller closes both, and must not write to either.
     *
     * @param dictionaries an empty provider, which receives the dictionaries
     * @throws ArrowException {@code TYPE} if a column has a type that Arrow Java cannot hold
     */
    public static VectorSchemaRoot toRoot(
            BufferAllocator allocator, ArrowData batch, CDataDictionaryProvider dictionaries) {
        try (batch) {
            if (!dictionaries.getDictionaryIds().isEmpty()) {
                throw new IllegalArgumentException(
                        "The provider holds another root's dictionaries, which would be replaced. Pass an empty one");
            }
            VectorSchemaRoot root = null;
            try {
                root = VectorSchemaRoot.create(IntoArrowJava.schema(allocator, batch.field(), dictionaries), allocator);
                IntoArrowJava.load(allocator, batch, root, dictionaries);
                return root;
            } catch (RuntimeException | Error e) {
                AutoCloseables.close(e, root, dictionaries);
                throw e;
            }
        }
    }

    /**
     * Takes a stream of record batches over as a lazy reader, which the caller closes. The reader provides the
     * dictionaries of enums from the start, and decodes any other, since that may change from batch to batch. It throws
     * the stream's failures as they are.
     *
     * @throws ArrowException {@code TYPE} if a column has a type that Arrow Java cannot hold
     */
    public static ArrowReader toReader(BufferAllocator allocator, ArrowStream stream) {
        return StreamReader.open(allocator, stream);
    }

    /**
     * Moves the rows out of a root. The root stays the caller's, and is empty afterwards, so filling it again cannot
     * change the result.
     *
     * @throws IllegalArgumentException if a column has a dictionary
     */
    public static ArrowData take(BufferAllocator allocator, VectorSchemaRoot root) {
        return take(allocator, root, new DictionaryProvider.MapDictionaryProvider());
    }

    /**
     * Moves the rows out of a root, and copies their dictionaries, which may then be filled again too.
     *
     * @throws IllegalArgumentException if the provider lacks a column's dictionary
     */
    public static ArrowData take(BufferAllocator allocator, VectorSchemaRoot root, DictionaryProvider dictionaries) {
        return FromArrowJava.batch(allocator, root, dictionaries);
    }

    /**
     * Takes a reader over as a lazy stream, whose batches outlive it. The stream's release closes the reader, as does a
     * failure of this method. The reader's {@link IOException} becomes an {@link ArrowException} with {@code STREAM}.
     */
    public static ArrowStream take(BufferAllocator allocator, ArrowReader reader) {
        return ReaderBatches.open(allocator, reader);
    }
}

package dev.arrowsmith.arrowjava;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;

/** An {@link ArrowReader} over a stream. Unlike Arrow Java's own, it honours offsets and keeps exceptions intact. */
final class StreamReader extends ArrowReader {
    private final ArrowStream stream;
    private final CDataDictionaryProvider received;
    private final Schema imported;
    private final StableDictionaries stable;

    private StreamReader(BufferAllocator allocator, ArrowStream stream, CDataDictionaryProvider received) {
        super(allocator);
        this.stream = stream;
        this.received = received;
        this.imported = IntoArrowJava.schema(allocator, stream.field(), received);
        this.stable = new StableDictionaries(stream.field(), imported, received);
    }

    static ArrowReader open(BufferAllocator allocator, ArrowStream stream) {
        try (stream) {
            ArrowStream owned = ArrowStream.take(stream.address());
            CDataDictionaryProvider received = new CDataDictionaryProvider();
            StreamReader reader = null;
            try {
                reader = new StreamReader(allocator, owned, received);
                reader.ensureInitialized();
                reader.stable.fill(reader);
                return reader;
            } catch (IOException e) {
                AutoCloseables.close(e, reader, received, owned);
                throw new UncheckedIOException(e);
            } catch (RuntimeException | Error e) {
                AutoCloseables.close(e, reader, received, owned);
                throw e;
            }
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        VectorSchemaRoot root = getVectorSchemaRoot();
        root.clear();
        ArrowData batch = stream.next();
        if (batch == null) {
            return false;
        }
        try (batch;
                VectorSchemaRoot encoded = VectorSchemaRoot.create(imported, allocator)) {
            IntoArrowJava.load(allocator, batch, encoded, received);
            stable.load(encoded, root);
        }
        return true;
    }

    /** Returns 0, since no bytes are read. */
    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected Schema readSchema() {
        // The base class expects the schema of an IPC message, from which it makes its own dictionary vectors.
        List<Field> fields = stable.schema().getFields().stream()
                .map(field -> DictionaryUtility.toMessageFormat(field, received, new HashSet<>()))
                .toList();
        return new Schema(fields, stable.schema().getCustomMetadata());
    }

    @Override
    protected void closeReadSource() {
        try (stream) {
            received.close();
        }
    }
}

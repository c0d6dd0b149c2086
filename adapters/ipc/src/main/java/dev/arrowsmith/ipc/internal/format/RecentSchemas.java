package dev.arrowsmith.ipc.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.arrowsmith.internal.schema.Field;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The small schemas that were last written and read, since a service sends the same few all day. Each has one slot, which
 * the next to need it takes over. The entries never change, so any thread may use them.
 */
final class RecentSchemas {
    private static final int SLOTS = 31;
    private static final int MAX_BYTES = 8 << 10;

    private record Written(Field root, ByteBuffer metadata) {}

    private record Read(ByteBuffer metadata, Header header) {}

    private static final AtomicReferenceArray<@Nullable Written> WRITTEN = new AtomicReferenceArray<>(SLOTS);
    private static final AtomicReferenceArray<@Nullable Read> READ = new AtomicReferenceArray<>(SLOTS);

    private RecentSchemas() {}

    /** Returns what {@code writer} makes of this very field. The caller must not change the bytes. */
    @SuppressWarnings("ReferenceEquality") // Equal fields may list their metadata in different orders.
    static ByteBuffer written(Field root, Supplier<ByteBuffer> writer) {
        int slot = System.identityHashCode(root) % SLOTS;
        Written known = WRITTEN.get(slot);
        if (known != null && known.root == root) {
            return known.metadata.duplicate().order(LITTLE_ENDIAN);
        }
        ByteBuffer metadata = writer.get();
        if (metadata.remaining() <= MAX_BYTES) {
            WRITTEN.set(slot, new Written(root, copyOf(metadata)));
        }
        return metadata;
    }

    /** Returns what {@code parser} makes of a message with exactly these bytes. */
    static Header read(ByteBuffer metadata, Function<ByteBuffer, Header> parser) {
        if (metadata.remaining() > MAX_BYTES) {
            return parser.apply(metadata);
        }
        int slot = metadata.remaining() % SLOTS;
        Read known = READ.get(slot);
        if (known == null || !known.metadata.equals(metadata)) {
            // The copy is what is parsed, so that a caller who changes its array meanwhile misleads nobody else.
            ByteBuffer copy = copyOf(metadata);
            known = new Read(copy, parser.apply(copy.duplicate().order(LITTLE_ENDIAN)));
            READ.set(slot, known);
        }
        return known.header;
    }

    private static ByteBuffer copyOf(ByteBuffer bytes) {
        return ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
    }
}

package dev.arrowsmith.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field's metadata, kept as the blob that the C Data Interface defines, whatever bytes it holds. */
public final class Metadata {
    public static final Metadata NONE = new Metadata(new byte[0]);

    public static final String EXTENSION_NAME = "ARROW:extension:name";
    public static final String EXTENSION_METADATA = "ARROW:extension:metadata";

    public static final String TIMESTAMP_WITH_OFFSET = "arrow.timestamp_with_offset";

    private final byte[] blob;

    private Metadata(byte[] blob) {
        this.blob = blob;
    }

    /** Wraps a blob with at least one pair, whose lengths the caller has checked. */
    public static Metadata ofBlob(byte[] blob) {
        return new Metadata(blob);
    }

    public static Metadata of(Map<String, String> pairs) {
        List<byte[]> texts = pairs.entrySet().stream()
                .flatMap(pair ->
                        Stream.of(pair.getKey().getBytes(UTF_8), pair.getValue().getBytes(UTF_8)))
                .toList();
        int size = texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
        byte[] blob = new byte[Integer.BYTES + size];
        ByteBuffer out = wrap(blob).putInt(pairs.size());
        texts.forEach(text -> out.putInt(text.length).put(text));
        return pairs.isEmpty() ? NONE : new Metadata(blob);
    }

    public static Metadata extension(String name, String metadata) {
        return NONE.with(EXTENSION_NAME, name).with(EXTENSION_METADATA, metadata);
    }

    /** Appends entries of the form {@code key=value}. */
    public Metadata withEntries(List<String> entries) {
        Metadata result = this;
        for (String entry : entries) {
            int equals = entry.indexOf('=');
            result = result.with(entry.substring(0, equals), entry.substring(equals + 1));
        }
        return result;
    }

    /** Appends a pair. */
    public Metadata with(String key, String value) {
        byte[] keyBytes = key.getBytes(UTF_8);
        byte[] valueBytes = value.getBytes(UTF_8);
        int end = Math.max(blob.length, Integer.BYTES);
        byte[] longer = Arrays.copyOf(blob, end + 2 * Integer.BYTES + keyBytes.length + valueBytes.length);
        ByteBuffer out = wrap(longer);
        out.putInt(0, out.getInt(0) + 1).position(end);
        out.putInt(keyBytes.length).put(keyBytes).putInt(valueBytes.length).put(valueBytes);
        return new Metadata(longer);
    }

    /** Returns the blob, which is empty if there are no pairs. The caller must not change it. */
    public byte[] blob() {
        return blob;
    }

    /** Decodes the pairs. Where a key stands twice, its last value holds. */
    public Map<String, String> asMap() {
        if (blob.length == 0) {
            return Collections.emptyMap();
        }
        ByteBuffer in = wrap(blob);
        Map<String, String> pairs = new LinkedHashMap<>();
        for (int remaining = in.getInt(); remaining > 0; remaining--) {
            pairs.put(text(in), text(in));
        }
        return Collections.unmodifiableMap(pairs);
    }

    private String text(ByteBuffer in) {
        int length = in.getInt();
        int start = in.position();
        in.position(start + length);
        return new String(blob, start, length, UTF_8);
    }

    private static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metadata that && Arrays.equals(blob, that.blob);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(blob);
    }
}

package dev.arrowsmith.internal.row;

import dev.arrowsmith.internal.schema.Primitive;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares, copies and prints the values of a row, whose lists and maps may hold arrays. */
public final class RowValues {
    private static final Object NULL = new Object();

    /** The entries of a map, in their order, which is stored too. */
    private record Entries(List<Object> keysAndValues) {}

    private RowValues() {}

    /** Returns an object that never changes, and is equal for values that are stored alike. */
    public static Object keyOf(@Nullable Object value) {
        return switch (value) {
            case null -> NULL;
            case byte[] bytes -> ByteBuffer.wrap(bytes.clone());
            case Collection<?> list -> list.stream().map(RowValues::keyOf).toList();
            case Map<?, ?> map ->
                new Entries(map.entrySet().stream()
                        .flatMap(entry -> Stream.of(keyOf(entry.getKey()), keyOf(entry.getValue())))
                        .toList());
            default -> {
                Primitive type = Primitive.ofElements(value);
                yield type == null ? value : boxes(type, value);
            }
        };
    }

    /** Returns the elements of a primitive array. */
    public static List<Object> boxes(Primitive type, Object array) {
        return IntStream.range(0, type.length(array))
                .mapToObj(k -> type.box(type.bitsAt(array, k)))
                .toList();
    }

    static @Nullable Object withCopiedBytes(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> copy = LinkedHashMap.newLinkedHashMap(map.size());
            map.forEach((key, each) -> copy.put(withCopiedBytes(key), withCopiedBytes(each)));
            return Collections.unmodifiableMap(copy);
        }
        if (value instanceof List<?> list) {
            return list.stream()
                    .<@Nullable Object>map(RowValues::withCopiedBytes)
                    .toList();
        }
        return value instanceof byte[] bytes ? bytes.clone() : value;
    }

    static String text(@Nullable Object value) {
        return switch (value) {
            case byte[] bytes -> "0x" + HexFormat.of().formatHex(bytes);
            case List<?> list -> list.stream().map(RowValues::text).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case null, default -> String.valueOf(value);
        };
    }
}

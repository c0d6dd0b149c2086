package dev.arrowsmith.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowData;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Reads the logical values of any valid array as text, by the specification and with no code of the runtime. */
public final class RawValues {
    private RawValues() {}

    public static List<String> of(ArrowData data) {
        return of(RawReader.of(data));
    }

    public static List<String> of(RawReader node) {
        return LongStream.range(0, node.length())
                .mapToObj(row -> value(node, row))
                .toList();
    }

    static boolean hasValidity(String format) {
        return !format.equals("n") && !format.equals("+r") && !format.startsWith("+u");
    }

    /** Returns the value at a physical index of a fixed-width array. */
    static String fixed(RawReader node, long index) {
        int width = RawArrays.width(node.format());
        BigInteger bits = width == 0 ? BigInteger.ZERO : node.integer(1, width, index);
        return switch (node.format()) {
            case "C", "S", "I", "L" -> bits.mod(BigInteger.TWO.pow(8 * width)).toString();
            case "e" -> Float.toString(Float.float16ToFloat(bits.shortValue()));
            case "f" -> Float.toString(Float.intBitsToFloat(bits.intValue()));
            case "g" -> Double.toString(Double.longBitsToDouble(bits.longValue()));
            case "tin" -> bits.intValue() + "M" + bits.shiftRight(32).intValue() + "d" + bits.shiftRight(64) + "ns";
            default -> bits.toString();
        };
    }

    private static String value(RawReader node, long row) {
        String format = node.format();
        long i = node.offset() + row;
        if (format.equals("n") || (hasValidity(format) && node.bufferAddress(0) != 0 && !bit(node, 0, i))) {
            return "null";
        }
        if (node.dictionary() != null) {
            return value(node.dictionary(), Long.parseLong(fixed(node, i)));
        }
        int width = RawArrays.offsetWidth(format);
        return switch (format.split(":", -1)[0]) {
            case "b" -> Boolean.toString(bit(node, 1, i));
            case "u", "U", "z", "Z" ->
                string(
                        node.bufferAddress(2) + at(node, 1, width, i),
                        at(node, 1, width, i + 1) - at(node, 1, width, i));
            case "vu", "vz" -> view(node, i);
            case "+l", "+L", "+m" -> elements(node, at(node, 1, width, i), at(node, 1, width, i + 1));
            case "+vl", "+vL" -> elements(node, at(node, 1, width, i), at(node, 1, width, i) + at(node, 2, width, i));
            case "+w" -> elements(node, i * size(format), (i + 1) * size(format));
            case "+s" -> node.children().stream().map(c -> value(c, i)).collect(Collectors.joining(", ", "{", "}"));
            case "+us" -> value(unionChild(node, i), i);
            case "+ud" -> value(unionChild(node, i), at(node, 1, 4, i));
            case "+r" ->
                value(
                        node.child(1),
                        of(node.child(0)).stream()
                                .filter(e -> Long.parseLong(e) <= i)
                                .count());
            default -> fixed(node, i);
        };
    }

    private static long size(String fixedList) {
        return Long.parseLong(fixedList.substring("+w:".length()));
    }

    private static RawReader unionChild(RawReader node, long index) {
        List<String> typeIds = List.of(node.format().substring("+us:".length()).split(",", -1));
        return node.child(typeIds.indexOf(node.integer(0, 1, index).toString()));
    }

    private static String view(RawReader node, long index) {
        long size = at(node, 1, 4, 4 * index);
        return size <= 12
                ? string(node.bufferAddress(1) + 16 * index + 4, size)
                : string(
                        node.bufferAddress(2 + (int) at(node, 1, 4, 4 * index + 2)) + at(node, 1, 4, 4 * index + 3),
                        size);
    }

    private static String elements(RawReader node, long from, long to) {
        return LongStream.range(from, to)
                .mapToObj(i -> value(node.child(0), i))
                .toList()
                .toString();
    }

    private static String string(long address, long size) {
        return new String(Abi.bytes(address, size), UTF_8);
    }

    private static long at(RawReader node, int buffer, int width, long index) {
        return node.integer(buffer, width, index).longValue();
    }

    private static boolean bit(RawReader node, int buffer, long index) {
        return node.integer(buffer, 1, index / 8).testBit((int) (index % 8));
    }
}

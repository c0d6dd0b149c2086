package dev.arrowsmith.ipc.internal.format;

import com.google.flatbuffers.Table;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Field;
import java.nio.ByteBuffer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.jspecify.annotations.Nullable;

/** Gives an IPC type its format in the C Data Interface. The runtime then checks the format's parameters. */
final class IpcTypeReader {
    /** The letter of each {@code TimeUnit}. */
    static final String UNITS = "smun";

    private static final int MAX_UNION_CASES = 128;

    private final org.apache.arrow.flatbuf.Field field;
    private final String path;

    private IpcTypeReader(org.apache.arrow.flatbuf.Field field, String path) {
        this.field = field;
        this.path = path;
    }

    static String format(
            org.apache.arrow.flatbuf.Field field, String path, Function<@Nullable ByteBuffer, String> text) {
        return new IpcTypeReader(field, path).format(text);
    }

    static long flags(org.apache.arrow.flatbuf.Field field) {
        var map = new org.apache.arrow.flatbuf.Map();
        return field.typeType() == Type.Map && field.type(map) != null && map.keysSorted() ? Field.KEYS_SORTED : 0;
    }

    static String indexFormat(DictionaryEncoding encoding, String path) {
        Int type = encoding.indexType();
        return type == null ? "i" : integer(type, path);
    }

    /** Polars has these integers beyond the specification. A file's other columns can be read in spite of them. */
    static boolean isInt128(String format) {
        return format.equals("_pli128") || format.equals("_plu128");
    }

    private String format(Function<@Nullable ByteBuffer, String> text) {
        return switch (field.typeType()) {
            case Type.Null -> "n";
            case Type.Bool -> "b";
            case Type.Int -> integer(type(new Int()), path);
            case Type.FloatingPoint -> letter("efg", type(new FloatingPoint()).precision());
            case Type.Decimal -> decimal(type(new Decimal()));
            case Type.Utf8 -> "u";
            case Type.LargeUtf8 -> "U";
            case Type.Utf8View -> "vu";
            case Type.Binary -> "z";
            case Type.LargeBinary -> "Z";
            case Type.BinaryView -> "vz";
            case Type.FixedSizeBinary -> "w:" + type(new FixedSizeBinary()).byteWidth();
            case Type.Date -> "td" + letter("Dm", type(new Date()).unit());
            case Type.Time -> time(type(new Time()));
            case Type.Timestamp -> {
                Timestamp timestamp = type(new Timestamp());
                yield "ts" + letter(UNITS, timestamp.unit()) + ":" + text.apply(timestamp.timezoneAsByteBuffer());
            }
            case Type.Duration ->
                "tD"
                        + letter(
                                UNITS,
                                type(new org.apache.arrow.flatbuf.Duration()).unit());
            case Type.Interval -> "ti" + letter("MDn", type(new Interval()).unit());
            case Type.List -> "+l";
            case Type.LargeList -> "+L";
            case Type.ListView -> "+vl";
            case Type.LargeListView -> "+vL";
            case Type.FixedSizeList -> "+w:" + type(new FixedSizeList()).listSize();
            case Type.Map -> "+m";
            case Type.Struct_ -> "+s";
            case Type.Union -> union(type(new Union()));
            case Type.RunEndEncoded -> "+r";
            default -> throw IpcErrors.inColumn(Code.LAYOUT, path, "the IPC type " + field.typeType() + " is unknown");
        };
    }

    private <T extends Table> T type(T table) {
        if (field.type(table) == null) {
            throw IpcErrors.inColumn(Code.LAYOUT, path, "its type has no parameters");
        }
        return table;
    }

    private static String integer(Int type, String path) {
        return switch (type.bitWidth()) {
            case 8 -> type.isSigned() ? "c" : "C";
            case 16 -> type.isSigned() ? "s" : "S";
            case 32 -> type.isSigned() ? "i" : "I";
            case 64 -> type.isSigned() ? "l" : "L";
            case 128 -> type.isSigned() ? "_pli128" : "_plu128";
            default -> throw IpcErrors.inColumn(Code.LAYOUT, path, "no integer has " + type.bitWidth() + " bits");
        };
    }

    private static String decimal(Decimal type) {
        return "d:" + type.precision() + "," + type.scale() + (type.bitWidth() == 128 ? "" : "," + type.bitWidth());
    }

    private String time(Time type) {
        String unit = letter(UNITS, type.unit());
        if (type.bitWidth() != (type.unit() <= org.apache.arrow.flatbuf.TimeUnit.MILLISECOND ? 32 : 64)) {
            throw IpcErrors.inColumn(
                    Code.LAYOUT, path, "a time in its unit does not have " + type.bitWidth() + " bits");
        }
        return "tt" + unit;
    }

    private String union(Union type) {
        boolean numbered = type.typeIdsLength() != 0;
        int cases = numbered ? type.typeIdsLength() : field.childrenLength();
        if (cases < 0 || cases > MAX_UNION_CASES) {
            throw IpcErrors.inColumn(Code.LAYOUT, path, "no union has " + cases + " cases");
        }
        return IntStream.range(0, cases)
                .mapToObj(i -> Integer.toString(numbered ? type.typeIds(i) : i))
                .collect(Collectors.joining(",", "+u" + letter("sd", type.mode()) + ":", ""));
    }

    /** Returns the letter that formats have for a constant of the metadata. */
    private String letter(String letters, short constant) {
        if (constant < 0 || constant >= letters.length()) {
            throw IpcErrors.inColumn(Code.LAYOUT, path, "its type has the unknown unit, precision or mode " + constant);
        }
        return letters.substring(constant, constant + 1);
    }
}

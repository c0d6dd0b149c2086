package dev.arrowsmith.internal.schema;

import dev.arrowsmith.internal.error.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Parses the format strings of the C Data Interface. */
public final class Formats {
    private static final int MAX_TYPE_ID = 127;

    private Formats() {}

    /**
     * Parses a format.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    public static DataType parse(String format) {
        Kind kind = Kind.ofFormat(format);
        if (kind == Kind.BOOL) {
            return new DataType(Family.BOOLEAN, Layout.BITS, 0, kind);
        }
        if (kind != null) {
            Family family = kind.numbers == Kind.Numbers.FLOATING ? Family.FLOAT : Family.INTEGER;
            return new DataType(family, Layout.FIXED, kind.width, kind);
        }
        int colon = format.indexOf(':');
        return colon < 0 ? plain(format) : parameterized(format.substring(0, colon), format.substring(colon + 1));
    }

    private static DataType plain(String format) {
        return switch (format) {
            case "n" -> type(Family.NULL, Layout.NULL, 0);
            case "z" -> type(Family.BINARY, Layout.VARIABLE, 4);
            case "Z" -> type(Family.BINARY, Layout.VARIABLE, 8);
            case "vz" -> type(Family.BINARY, Layout.VIEW, 16);
            case "u" -> type(Family.TEXT, Layout.VARIABLE, 4);
            case "U" -> type(Family.TEXT, Layout.VARIABLE, 8);
            case "vu" -> type(Family.TEXT, Layout.VIEW, 16);
            case "tdD" -> type(Family.DATE, Layout.FIXED, 4);
            case "tdm" -> type(Family.DATE, Layout.FIXED, 8);
            case "tts", "ttm" -> clock(Family.TIME, 4, format, "");
            case "ttu", "ttn" -> clock(Family.TIME, 8, format, "");
            case "tDs", "tDm", "tDu", "tDn" -> clock(Family.DURATION, 8, format, "");
            case "tiM" -> type(Family.INTERVAL, Layout.FIXED, 4);
            case "tiD" -> type(Family.INTERVAL, Layout.FIXED, 8);
            case "tin" -> type(Family.INTERVAL, Layout.FIXED, 16);
            case "+l" -> type(Family.LIST, Layout.LIST, 4);
            case "+L" -> type(Family.LIST, Layout.LIST, 8);
            case "+vl" -> type(Family.LIST, Layout.LIST_VIEW, 4);
            case "+vL" -> type(Family.LIST, Layout.LIST_VIEW, 8);
            case "+m" -> type(Family.MAP, Layout.LIST, 4);
            case "+s" -> type(Family.STRUCT, Layout.STRUCT, 0);
            case "+r" -> type(Family.RUN_END, Layout.RUN_END, 0);
            default -> throw unknown();
        };
    }

    private static DataType parameterized(String head, String parameters) {
        return switch (head) {
            case "d" -> decimal(parameters.split(",", 4));
            case "w" -> type(Family.BINARY, Layout.FIXED, number(parameters, 0, Integer.MAX_VALUE, "width"));
            case "+w" -> type(Family.LIST, Layout.FIXED_LIST, number(parameters, 0, Integer.MAX_VALUE, "size"));
            case "tss", "tsm", "tsu", "tsn" -> clock(Family.TIMESTAMP, 8, head, parameters);
            case "+ud" -> union(Layout.DENSE_UNION, parameters);
            case "+us" -> union(Layout.SPARSE_UNION, parameters);
            default -> throw unknown();
        };
    }

    private static DataType type(Family family, Layout layout, int width) {
        return new DataType(family, layout, width, null);
    }

    private static DataType clock(Family family, int width, String head, String zone) {
        long ticksPerSecond = switch (head.charAt(2)) {
            case 's' -> 1;
            case 'm' -> 1_000;
            case 'u' -> 1_000_000;
            default -> 1_000_000_000;
        };
        return new DataType(family, Layout.FIXED, width, new DataType.Clock(ticksPerSecond, zone));
    }

    private static DataType decimal(String[] parameters) {
        if (parameters.length < 2 || parameters.length > 3) {
            throw new IllegalArgumentException("a decimal takes a precision, a scale and optionally its bits");
        }
        String bits = parameters.length == 3 ? parameters[2] : "128";
        int maxPrecision = switch (bits) {
            case "32" -> 9;
            case "64" -> 18;
            case "128" -> 38;
            case "256" -> 76;
            default -> throw new IllegalArgumentException("a decimal has 32, 64, 128 or 256 bits");
        };
        int precision = number(parameters[0], 1, maxPrecision, "precision");
        int scale = number(parameters[1], -Limits.DECIMAL_SCALE, Limits.DECIMAL_SCALE, "scale");
        return new DataType(
                Family.DECIMAL,
                Layout.FIXED,
                Integer.parseInt(bits) / 8,
                new DataType.Decimal(precision, scale, /* unsigned= */ false));
    }

    private static DataType union(Layout layout, String parameters) {
        List<Integer> typeIds = new ArrayList<>();
        List<Integer> childOfTypeId = new ArrayList<>(Collections.nCopies(MAX_TYPE_ID + 1, -1));
        for (String text : parameters.isEmpty() ? new String[0] : parameters.split(",", MAX_TYPE_ID + 2)) {
            int typeId = number(text, 0, MAX_TYPE_ID, "type id");
            if (childOfTypeId.set(typeId, typeIds.size()) != -1) {
                throw new IllegalArgumentException("the type id " + typeId + " stands twice");
            }
            typeIds.add(typeId);
        }
        return new DataType(
                Family.UNION, layout, 4, new DataType.Union(List.copyOf(typeIds), List.copyOf(childOfTypeId)));
    }

    private static int number(String text, int min, int max, String what) {
        try {
            int value = Integer.parseInt(text);
            // The JDK also takes a plus sign and other scripts' digits, which peers do not.
            if (value >= min && value <= max && Integer.toString(value).equals(text)) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("its " + what + " is not a 32-bit number", e);
        }
        throw new IllegalArgumentException("its " + what + " must be a plain number from " + min + " to " + max);
    }

    private static IllegalArgumentException unknown() {
        return new IllegalArgumentException("the C Data Interface has no such format");
    }
}

package dev.arrowsmith.processor.write;

import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.Mapping;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.model.Struct;

/** Knows which keys of a set or map need no look for duplicates once they are stored. */
final class Keys {
    private Keys() {}

    /** Returns whether values that are not equal are sure to be stored differently. */
    static boolean stayApart(Mapping mapping) {
        return switch (mapping.nonNull()) {
            case Mapping.Scalar scalar -> stayApart(scalar.type(), String.valueOf(scalar.format()));
            case Mapping.Enumeration enumeration -> true;
            case Struct struct -> struct.columns().stream().allMatch(column -> stayApart(column.mapping()));
            case Mapping.Adapted adapted ->
                switch (adapted.conversion()) {
                    case Conversion.Wrapper(Struct struct) -> stayApart(struct);
                    case Conversion.Jdk jdk ->
                        jdk.isInjective() && stayApart(adapted.stored().mapping());
                    case Conversion.Adapter adapter -> false;
                };
            default -> false;
        };
    }

    private static boolean stayApart(ScalarType type, String format) {
        return switch (type) {
            case FLOAT -> !format.equals("e");
            case TIME, DURATION, INSTANT, LOCAL_DATE_TIME, TIME_WITH_OFFSET, TIME_WITH_ZONE -> format.charAt(2) == 'n';
            case PERIOD -> format.equals("+s");
            case BINARY, BIG_DECIMAL, TIME_IN_ZONE, VOID -> false;
            default -> true;
        };
    }
}

package dev.arrowsmith.adbc.internal.batch;

import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;

/** How values reach one database's driver unchanged, and come back. This class serves any driver. */
public class ValueRules {
    /** One length for every unit, so that equal times have equal text and the order is kept. */
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    /** Beyond this scale, a decimal's text has an exponent and not its zeros. */
    private static final int PLAIN_SCALE = 76;

    public boolean bindsUntypedNulls() {
        return false;
    }

    /** Returns a parameter in a type that the driver binds correctly. */
    public Object parameter(Object value) {
        return switch (value) {
            case Enum<?> _, UUID _, BigDecimal _, LocalTime _ -> spell(value);
            default -> value;
        };
    }

    /** Returns what happens to a column that is sent to the driver. */
    public ColumnRule writing(Field parent, Field column) {
        return ColumnRule.keep(column);
    }

    /** Returns what happens to a column of a user's result. */
    public ColumnRule reading(Field parent, Field column) {
        return ColumnRule.keep(column);
    }

    /** Whether a column is text that drivers read as it is: with offsets, and perhaps in a dictionary. */
    protected static boolean isPlainText(Field column) {
        return column.decoded("").format().equalsIgnoreCase("u")
                && column.type().family() != Family.RUN_END;
    }

    /** Returns a scalar's text, which import reads back as the same value. */
    public static String spell(Object value) {
        return switch (value) {
            case Enum<?> constant -> constant.name();
            case BigDecimal number when Math.abs((long) number.scale()) <= PLAIN_SCALE -> number.toPlainString();
            case LocalDateTime time -> TIMESTAMP.format(time);
            default -> value.toString();
        };
    }
}

package released;

import static dev.arrowsmith.ArrowKind.*;

import dev.arrowsmith.*;
import java.math.*;
import java.util.*;
import org.jspecify.annotations.*;

/** Each primitive, plain and boxed, and the numbers that attributes choose. */
@NullMarked
@ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE, metadata = "origin=release")
public record Numbers(
        boolean flag, byte tiny, short small, char letter, int number, long big, float single, double precise,
        @Nullable Boolean boxedFlag, @Nullable Long boxedLong, @Nullable Float boxedSingle,
        OptionalInt maybeInt, OptionalLong maybeLong, OptionalDouble maybeDouble,
        @ArrowColumn(kind = UINT8) int narrow,
        @ArrowColumn(kind = UINT64) long unsigned,
        @ArrowColumn(kind = FLOAT16) float half,
        @ArrowColumn(kind = FLOAT16, rounding = RoundingMode.HALF_EVEN) float rounded,
        @ArrowColumn(name = "px", aliases = "price", optional = true, metadata = "unit=EUR", scale = 2)
        @Nullable BigDecimal decimal,
        @ArrowColumn(scale = -2, precision = 50, rounding = RoundingMode.FLOOR) BigDecimal wide,
        @ArrowColumn(scale = 2, kind = DECIMAL32) BigDecimal decimal32,
        @ArrowColumn(scale = 0, kind = DECIMAL64) BigDecimal decimal64,
        BigInteger whole,
        @Nullable Void nothing) {

    static List<Numbers> rows() {
        return List.of(
                new Numbers(true, (byte) 1, (short) 2, '\u00e9', 3, 4, 0.1f, 0.2, false, 5L, 0.3f,
                        OptionalInt.of(6), OptionalLong.of(7), OptionalDouble.of(0.4), 255, -1, 0.5f, 1.25f,
                        new BigDecimal("12.30"), new BigDecimal("12e2"), new BigDecimal("-0.01"), BigDecimal.TEN,
                        BigInteger.TEN.pow(30), null),
                new Numbers(false, Byte.MIN_VALUE, Short.MIN_VALUE, Character.MAX_VALUE, Integer.MIN_VALUE,
                        Long.MIN_VALUE, Float.NEGATIVE_INFINITY, Double.NaN, null, null, null,
                        OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty(), 0, 0, -0f, 65504f,
                        null, new BigDecimal("-" + "9".repeat(48) + "e2"), new BigDecimal("9999999.99"),
                        BigDecimal.ZERO, BigInteger.ONE.negate(), null));
    }
}

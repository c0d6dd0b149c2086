package bad;

import static dev.arrowsmith.ArrowKind.*;

import dev.arrowsmith.*;
import java.math.*;
import java.time.*;
import java.util.*;

record Attributes(
        // error: Attributes.explicitDefault: 'unit' does not apply to long. It is for LocalTime, Duration and timestamps; remove it.
        @ArrowColumn(unit = ArrowUnit.NANOS) long explicitDefault,
        // error: Attributes.local: 'timezone' does not apply to LocalDateTime. It is for Instant, OffsetDateTime and ZonedDateTime; remove it.
        @ArrowColumn(timezone = "UTC") LocalDateTime local,
        // error: Attributes.twoFaults: 'scale' does not apply to double. It is for BigDecimal; remove it.
        // error: Attributes.twoFaults: 'shape' does not apply to double. It is for arrays, lists and sets; remove it.
        @ArrowColumn(scale = 2, shape = 3) double twoFaults,
        // error: Attributes.notAList: kind LARGE_LIST does not apply to String. Remove it.
        @ArrowColumn(kind = LARGE_LIST) String notAList,
        // error: Attributes.notADate: kind DATE64 does not apply to Instant. Remove it.
        @ArrowColumn(kind = DATE64) Instant notADate,
        // error: Attributes.notAFloat: kind FLOAT16 does not apply to double. Use FLOAT64, or remove it.
        @ArrowColumn(kind = FLOAT16) double notAFloat,
        // error: Attributes.twoKinds: 'kind' has both INT8 and INT16. Keep one kind for the value and at most one for the list.
        @ArrowColumn(kind = {INT8, INT16}) List<Integer> twoKinds,
        // error: Attributes.largeAndFixed: kind LARGE_LIST has no fixed size, which 'shape' asks for. Remove one of them.
        @ArrowColumn(kind = LARGE_LIST, shape = 2) int[] largeAndFixed,
        // error: Attributes.viewAndFixed: kind BINARY_VIEW has no fixed size, which 'shape' asks for. Remove one of them.
        @ArrowColumn(kind = BINARY_VIEW, shape = 2) byte[] viewAndFixed,
        // error: Attributes.required: a missing column reads as null, which int cannot be here. Use a @Nullable reference type or an Optional, or remove 'optional'.
        @ArrowColumn(optional = true) int required,
        // error: Attributes.noScale: a BigDecimal needs the number of digits after its point. Add @ArrowColumn(scale = ...).
        BigDecimal noScale,
        // error: Attributes.hugeScale: scale 1001 is out of range. Use -1000 to 1000.
        @ArrowColumn(scale = 1001) BigDecimal hugeScale,
        // error: Attributes.tooPrecise: precision 10 is out of range for DECIMAL32. Use 1 to 9.
        @ArrowColumn(scale = 0, precision = 10, kind = DECIMAL32) BigDecimal tooPrecise,
        // error: Attributes.tooLong: precision 77 is out of range for a decimal. Use 1 to 76.
        @ArrowColumn(precision = 77) BigInteger tooLong,
        // error: Attributes.roundedUp: a float cannot round UP. Use HALF_EVEN, or remove 'rounding' to refuse inexact values.
        @ArrowColumn(kind = FLOAT16, rounding = RoundingMode.UP) float roundedUp,
        // error: Attributes.extended: this column is an extension type already, which sets ARROW:extension:name. Remove that entry.
        @ArrowColumn(metadata = "ARROW:extension:name=x") OffsetDateTime extended,
        // error: Attributes.shortOffset: "+5" is not a time zone. Use a tz-database name such as "Europe/Paris", or +HH:MM or -HH:MM.
        @ArrowColumn(timezone = "+5") Instant shortOffset,
        // error: Attributes.misspelt: "new york" is not a time zone. Did you mean "America/New_York"?
        @ArrowColumn(timezone = "new york") Instant misspelt,
        // error: Attributes.flat: 'shape' has 2 dimensions, and Double[] has 1. Give at most one size for each, outermost first.
        @ArrowColumn(shape = {2, 3}) Double[] flat,
        // error: Attributes.negative: shape [-1] is out of range. Use sizes from 0 whose product fits an int.
        @ArrowColumn(shape = -1) double[] negative,
        // error: Attributes.huge: shape [65536, 65536] is out of range. Use sizes from 0 whose product fits an int.
        @ArrowColumn(shape = {65536, 65536}) double[][] huge) {}

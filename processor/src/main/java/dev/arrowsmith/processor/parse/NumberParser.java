package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Mapping.Scalar;
import dev.arrowsmith.processor.model.ScalarType;
import dev.arrowsmith.processor.report.Message;
import dev.arrowsmith.templates.Kind;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Primitives, by the type table, and decimals. */
final class NumberParser {
    static final List<String> INTEGER_KINDS = Kind.table().stream()
            .filter(kind -> kind.numbers() == Kind.Numbers.SIGNED || kind.numbers() == Kind.Numbers.UNSIGNED)
            .map(Kind::name)
            .toList();

    private static final int DECIMAL128_DIGITS = 38;
    private static final int DECIMAL256_DIGITS = 76;
    private static final int MAX_SCALE = 1000;

    private NumberParser() {}

    /** Parses a type that has one form, which {@code kind} may restate. */
    static Scalar fixed(ScalarType scalar, String kind, TypeUse type, TypePosition site) {
        site.takeKind(type, List.of(kind));
        return new Scalar(scalar, null);
    }

    static Scalar integer(ScalarType scalar, String defaultKind, TypeUse type, TypePosition site) {
        return new Scalar(scalar, formatOf(site.takeKind(type, INTEGER_KINDS).orElse(defaultKind)));
    }

    static Scalar floats(TypeUse type, TypePosition site) {
        String kind = site.takeKind(type, List.of("FLOAT32", "FLOAT16")).orElse("FLOAT32");
        RoundingMode rounding = rounding(site);
        if (rounding == RoundingMode.HALF_EVEN) {
            return new Scalar(ScalarType.FLOAT, formatOf(kind), rounding);
        }
        if (rounding != RoundingMode.UNNECESSARY) {
            site.report(Attribute.ROUNDING, Message.FLOAT_ROUNDING, rounding);
        }
        return new Scalar(ScalarType.FLOAT, formatOf(kind));
    }

    static Scalar bigDecimal(TypeUse type, TypePosition site) {
        Optional<Integer> written = site.attributes().take(Attribute.SCALE, Integer.class);
        if (written.isEmpty()) {
            site.reportMissing(Attribute.SCALE, type, Message.SCALE_REQUIRED);
        }
        int scale = written.orElse(0);
        if (scale < -MAX_SCALE || scale > MAX_SCALE) {
            site.report(Attribute.SCALE, Message.SCALE_RANGE, scale, MAX_SCALE);
        }
        return new Scalar(ScalarType.BIG_DECIMAL, decimalFormat(scale, type, site), rounding(site));
    }

    static Scalar bigInteger(TypeUse type, TypePosition site) {
        return new Scalar(ScalarType.BIG_INTEGER, decimalFormat(0, type, site));
    }

    private static String decimalFormat(int scale, TypeUse type, TypePosition site) {
        Optional<String> kind = site.takeKind(type, List.of("DECIMAL32", "DECIMAL64"));
        int most = kind.map(name -> name.equals("DECIMAL32") ? 9 : 18).orElse(DECIMAL256_DIGITS);
        int precision =
                site.attributes().take(Attribute.PRECISION, Integer.class).orElse(Math.min(most, DECIMAL128_DIGITS));
        if (precision < 1 || precision > most) {
            site.report(Attribute.PRECISION, Message.PRECISION_RANGE, precision, kind.orElse("a decimal"), most);
        }
        String bits =
                kind.map(name -> name.replace("DECIMAL", ",")).orElse(precision > DECIMAL128_DIGITS ? ",256" : "");
        return "d:" + precision + "," + scale + bits;
    }

    private static RoundingMode rounding(TypePosition site) {
        return site.attributes()
                .take(Attribute.ROUNDING, String.class)
                .map(RoundingMode::valueOf)
                .orElse(RoundingMode.UNNECESSARY);
    }

    private static String formatOf(String kindName) {
        return Kind.table().stream()
                .filter(kind -> kind.name().equals(kindName))
                .findFirst()
                .orElseThrow()
                .format();
    }
}

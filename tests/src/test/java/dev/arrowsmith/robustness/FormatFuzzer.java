package dev.arrowsmith.robustness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Metadata;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the format parser any text, and compares its verdict with the specification's grammar. */
public final class FormatFuzzer {
    static final List<String> SEEDS =
            List.of(("0l 4l 0vu 0tdD 0ttn 0tDs 0tin 0tsu:UTC 0w:16 0d:38,-2 0d:9,2,32 0d:76,0,256"
                            + " 1+l 1+vL 1+w:3 9+m 2+r 3+s 2+ud:0,5 3+us:5,7,9")
                    .split(" "));

    private static final String NUMBER = "(0|[1-9][0-9]{0,9})";
    private static final Pattern PLAIN =
            Pattern.compile("(?s)[nbcCsSiIlLefgzZuU]|v[zu]|td[Dm]|t[tD][smun]|ti[MDn]|ts[smun]:.*");
    private static final Pattern DECIMAL =
            Pattern.compile("d:([1-9][0-9]?),(0|-?[1-9][0-9]{0,2}|-?1000)(?:,(32|64|128|256))?");
    private static final Pattern FIXED = Pattern.compile("(\\+?)w:" + NUMBER);
    private static final Map<String, Integer> DIGITS = Map.of("32", 9, "64", 18, "128", 38, "256", 76);
    private static final Field INT = Field.of("i");

    private FormatFuzzer() {}

    /** The first byte chooses the children and the dictionary, and the rest is the format. */
    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        int children = input[0] & 3;
        boolean encoded = (input[0] & 4) != 0;
        boolean pairs = (input[0] & 8) != 0;
        String format = new String(input, 1, input.length - 1, UTF_8);
        Field child = pairs ? Field.of("+s", INT, INT) : INT;
        Field field =
                new Field("c", format, 0, Metadata.NONE, Collections.nCopies(children, child), encoded ? INT : null);
        boolean expected = isLegal(format, children, pairs) && (!encoded || format.matches("[cCsSiIlL]"));
        if (isAccepted(field) != expected || field.toString().isEmpty()) {
            throw new AssertionError(format + " with " + children + " children is legal: " + expected);
        }
    }

    private static boolean isAccepted(Field field) {
        try {
            return field.validated().type().width() >= 0;
        } catch (ArrowException e) {
            if (e.code() != (field.format().startsWith("_") ? Code.TYPE : Code.LAYOUT)) {
                throw e;
            }
            return false;
        }
    }

    static boolean isLegal(String format, int children, boolean pairs) {
        Matcher decimal = DECIMAL.matcher(format);
        if (decimal.matches()) {
            String bits = Objects.requireNonNullElse(decimal.group(3), "128");
            return children == 0 && Integer.parseInt(decimal.group(1)) <= DIGITS.get(bits);
        }
        Matcher fixed = FIXED.matcher(format);
        if (fixed.matches()) {
            return children == fixed.group(1).length() && Long.parseLong(fixed.group(2)) <= Integer.MAX_VALUE;
        }
        if (format.startsWith("+ud:") || format.startsWith("+us:")) {
            List<String> ids = format.length() == 4
                    ? List.of()
                    : List.of(format.substring(4).split(",", -1));
            return ids.size() == children
                    && Set.copyOf(ids).size() == children
                    && ids.stream().allMatch(id -> id.matches(NUMBER) && Long.parseLong(id) <= Byte.MAX_VALUE);
        }
        return switch (format) {
            case "+s" -> true;
            case "+l", "+L", "+vl", "+vL" -> children == 1;
            case "+m" -> children == 1 && pairs;
            case "+r" -> children == 2 && !pairs;
            default -> children == 0 && PLAIN.matcher(format).matches();
        };
    }
}

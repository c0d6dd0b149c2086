package dev.arrowsmith.parquet.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Utf8;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of partition folders, such as {@code region=EU%2FWest}, as Hive and Spark spell them. */
public final class HiveNames {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String SPECIAL = "\"#%'*/:=?\\{[]^<>|\u007F";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    /** A folder's column, and its value. */
    public record Partition(String column, @Nullable String value) {}

    private HiveNames() {}

    /** Returns whether readers skip a file or folder of this name. */
    public static boolean isHidden(String name) {
        return name.startsWith("_") || name.startsWith(".");
    }

    /** Returns one name that is neither hidden nor a path, whatever the texts hold. */
    public static String format(String column, @Nullable String value) {
        return escape(column, isHidden(column)) + "=" + (value == null ? NULL : escape(value, value.equals(NULL)));
    }

    /** Returns null for a folder that is no partition. */
    public static @Nullable Partition parse(String name) {
        int equals = name.indexOf('=');
        if (equals <= 0) {
            return null;
        }
        // The JDK's substitute for bytes that the locale cannot decode. Our own is escaped.
        if (name.indexOf('\uFFFD') >= 0) {
            throw notText(name, ". Run Java in a UTF-8 locale");
        }
        String column = unescape(name.substring(0, equals));
        String value = name.substring(equals + 1);
        if (column.indexOf('\0') >= 0) {
            throw notText(name, "");
        }
        return new Partition(column, value.equals(NULL) ? null : unescape(value));
    }

    private static String escape(String text, boolean firstToo) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next < ' ' || next == '\uFFFD' || SPECIAL.indexOf(next) >= 0 || (i == 0 && firstToo)) {
                name.append(HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(String.valueOf(next).getBytes(UTF_8)));
            } else {
                name.append(next);
            }
        }
        return name.toString();
    }

    private static String unescape(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> {
            byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
            String decoded = Utf8.decode(bytes, 0, bytes.length);
            if (decoded == null) {
                throw notText(text, "");
            }
            return Matcher.quoteReplacement(decoded);
        });
    }

    private static ArrowException notText(String name, String advice) {
        return new ArrowException(Code.VALUE, "The folder name " + Failures.quote(name) + " is not text" + advice);
    }
}

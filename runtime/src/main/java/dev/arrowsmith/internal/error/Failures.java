package dev.arrowsmith.internal.error;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds and forwards exceptions. */
public final class Failures {
    /** Stands for the row of a fault that concerns a whole column. */
    public static final long NO_ROW = -1;

    public static final String NULL_COLUMN = "the whole column is null, but a table needs each";

    private static final int MAX_QUOTED = 60;
    private static final int MAX_PATH = 1000;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]");

    private Failures() {}

    /** Returns an error whose message starts with its place. The path of the root is empty. */
    public static ArrowException at(Code code, String path, long row, String problem) {
        return new ArrowException(code, visible(path), row, problem);
    }

    /** Returns the error for a fault of a whole column. */
    public static ArrowException at(Code code, String path, String problem) {
        return at(code, path, NO_ROW, problem);
    }

    /** Puts a name in front of a path within that column. Both are cut, or a huge one would be copied for each child. */
    public static String join(String name, String rest) {
        String separator = name.isEmpty() || rest.isEmpty() || rest.startsWith("[") ? "" : ".";
        return cut(name, MAX_PATH) + separator + cut(rest, MAX_PATH);
    }

    private static String cut(String text, int length) {
        return text.length() > length ? text.substring(0, length) + "..." : text;
    }

    /** Quotes a value for a message, cut short if it is long. */
    public static String quote(String text) {
        return "\"" + visible(cut(text, MAX_QUOTED)) + "\"";
    }

    /** Escapes the characters that a reader could not see, or would take for a space. */
    public static String visible(String text) {
        return INVISIBLE
                .matcher(text)
                .replaceAll(found -> "\\\\u%04X".formatted(found.group().codePointAt(0)));
    }

    public static ArrowException unequalColumns(String name, long length, String firstName, long firstLength) {
        return at(Code.SHAPE, name, "it has " + length + " rows, but '" + firstName + "' has " + firstLength);
    }

    /** Returns the error that names a failure's column or row: itself, one that it suppressed, or none. */
    public static @Nullable ArrowException placeOf(Throwable failure) {
        if (failure instanceof ArrowException own
                && (own.column().isPresent() || own.row().isPresent())) {
            return own;
        }
        for (Throwable suppressed : failure.getSuppressed()) {
            if (suppressed instanceof ArrowException place && place.row().isPresent()) {
                return place;
            }
        }
        return null;
    }

    public static String wrongSize(long found, String things, long declared) {
        return "found " + found + " " + things + ", but the shape asks for " + declared;
    }

    public static ArrowException closed(String what) {
        return new ArrowException(Code.STATE, "The " + what + " is already closed");
    }

    public static ArrowException reentered(String what, String caller) {
        return new ArrowException(Code.STATE, "The " + what + " was used from within " + caller);
    }

    /** Returns an exception to throw in place of any other. An {@link Error} is thrown from here. */
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException exception
                ? exception
                : new ArrowException(Code.STREAM, failure.toString(), failure);
    }

    /** Closes a resource on the way out of a failure, which stays the one that is thrown. */
    public static void closeAfter(Throwable failure, @Nullable AutoCloseable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Throwable e) {
            suppress(failure, e);
        }
    }

    /** Notes a later failure on the first, if the heap has room for that. */
    @SuppressWarnings("EmptyCatch")
    public static void suppress(Throwable first, Throwable later) {
        try {
            if (!later.equals(first)) {
                first.addSuppressed(later);
            }
        } catch (Throwable noRoom) {
            // The first failure says more than this one would.
        }
    }
}

package dev.arrowsmith.jdbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;

/** A value that cannot be carried exactly. Whoever knows its column and row makes an {@link ArrowException} of it. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_SHOWN = 60;

    final Code code;
    final String problem;

    Refusal(Code code, String problem) {
        super(problem, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.code = code;
        this.problem = problem;
    }

    static Refusal of(Object value, String but) {
        return new Refusal(Code.VALUE, "found " + show(value) + ", but " + but);
    }

    static Refusal ofType(Object value, String but) {
        return new Refusal(Code.TYPE, "found a " + value.getClass().getSimpleName() + ", but " + but);
    }

    private static String show(Object value) {
        String text = value instanceof byte[] bytes ? bytes.length + " bytes" : value.toString();
        String brief = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
        return value instanceof String ? '"' + brief + '"' : brief;
    }
}

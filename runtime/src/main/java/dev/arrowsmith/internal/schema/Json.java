package dev.arrowsmith.internal.schema;

import dev.arrowsmith.internal.error.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value of the JSON that peers keep in metadata. Asking for what is not there gives {@link #MISSING}. */
public final class Json {
    public static final Json MISSING = new Json(null, Map.of(), null, false);

    /** A level of a schema takes up to three of JSON. */
    private static final int MAX_DEPTH = 3 * Limits.DEPTH + 8;

    private final @Nullable String scalar;
    private final Map<String, Json> members;
    private final @Nullable List<Json> items;
    private final boolean quoted;

    private Json(@Nullable String scalar, Map<String, Json> members, @Nullable List<Json> items, boolean quoted) {
        this.scalar = scalar;
        this.members = members;
        this.items = items;
        this.quoted = quoted;
    }

    /** Returns {@link #MISSING} if there is no text, or it is not JSON. */
    public static Json parse(@Nullable String text) {
        try {
            return text == null ? MISSING : require(text);
        } catch (IllegalArgumentException notJson) {
            return MISSING;
        }
    }

    /** Parses an object or an array, or throws {@link IllegalArgumentException} with the place of the fault. */
    static Json require(String text) {
        Parser parser = new Parser(text);
        try {
            Json value = parser.value(0);
            parser.require(text.substring(parser.position).isBlank());
            return value;
        } catch (IndexOutOfBoundsException e) {
            throw parser.malformed();
        }
    }

    /** Returns whether it is neither missing nor {@code null}. */
    boolean isPresent() {
        return !equals(MISSING) && (quoted || !"null".equals(scalar));
    }

    boolean isArray() {
        return items != null;
    }

    public Json get(String key) {
        return members.getOrDefault(key, MISSING);
    }

    public List<Json> items() {
        return items == null ? List.of() : items;
    }

    /** Returns a string's text, and null for any other value. */
    public @Nullable String text() {
        return quoted ? scalar : null;
    }

    /** Returns a whole number that fits 64 bits, and null for any other value. */
    public @Nullable Long integer() {
        try {
            return quoted || scalar == null ? null : Long.valueOf(scalar);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static final class Parser {
        private final String text;
        private int position;

        Parser(String text) {
            this.text = text;
        }

        Json value(int depth) {
            require(depth < MAX_DEPTH);
            if (accept('{')) {
                Map<String, Json> members = new HashMap<>();
                while (!accept('}')) {
                    require((members.isEmpty() || accept(',')) && accept('"'));
                    String key = restOfString();
                    require(accept(':'));
                    require(members.put(key, value(depth + 1)) == null);
                }
                return new Json(null, members, null, false);
            }
            if (accept('[')) {
                List<Json> items = new ArrayList<>();
                while (!accept(']')) {
                    require(items.isEmpty() || accept(','));
                    items.add(value(depth + 1));
                }
                return new Json(null, Map.of(), items, false);
            }
            boolean quoted = accept('"');
            return new Json(quoted ? restOfString() : word(), Map.of(), null, quoted);
        }

        private String word() {
            int start = position;
            while (",]} \t\r\n".indexOf(text.charAt(position)) < 0) {
                position++;
            }
            require(position > start);
            return text.substring(start, position);
        }

        private String restOfString() {
            StringBuilder string = new StringBuilder();
            for (char next = text.charAt(position++); next != '"'; next = text.charAt(position++)) {
                string.append(next == '\\' ? escaped() : next);
            }
            return string.toString();
        }

        private char escaped() {
            char kind = text.charAt(position++);
            if (kind != 'u') {
                return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(kind));
            }
            position += 4;
            return (char) Integer.parseInt(text, position - 4, position, 16);
        }

        private boolean accept(char token) {
            while (Character.isWhitespace(text.charAt(position))) {
                position++;
            }
            boolean found = text.charAt(position) == token;
            position += found ? 1 : 0;
            return found;
        }

        private void require(boolean holds) {
            if (!holds) {
                throw malformed();
            }
        }

        private IllegalArgumentException malformed() {
            return new IllegalArgumentException("it is not JSON with distinct keys, at character " + position);
        }
    }
}

package dev.arrowsmith.processor.model;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Changes the letter case of Java names, the same way in any locale. */
public final class Identifiers {
    /** A field or a case may have such a name, but the view's method for its column may not. */
    public static final Set<String> METHODS_OF_OBJECT =
            Set.of("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    /** Before a capital that follows a small letter or digit, and before the last capital of an acronym. */
    private static final Pattern WORD_START =
            Pattern.compile("(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    private Identifiers() {}

    /** Turns {@code parsedURLCount} into {@code parsed_url_count}. */
    public static String snakeCase(String identifier) {
        return WORD_START.matcher(identifier).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /** Turns {@code Card} into {@code card}. */
    public static String decapitalize(String name) {
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    /** Turns {@code long} into {@code Long}. */
    public static String capitalize(String keyword) {
        return Character.toUpperCase(keyword.charAt(0)) + keyword.substring(1);
    }
}

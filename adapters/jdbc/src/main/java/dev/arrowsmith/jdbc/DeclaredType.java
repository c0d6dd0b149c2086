package dev.arrowsmith.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type as SQL spells it, such as {@code TIMESTAMP(3) WITH TIME ZONE}.
 *
 * @param words all but the numbers, in upper case
 * @param numbers those in its parentheses
 */
record DeclaredType(String words, List<Integer> numbers) {
    private static final Pattern NUMBERS = Pattern.compile("\\s*\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)");

    static DeclaredType parse(String sql) {
        Matcher found = NUMBERS.matcher(sql);
        List<Integer> numbers = new ArrayList<>();
        if (found.find()) {
            for (int k = 1; k <= 2 && found.group(k) != null; k++) {
                numbers.add(Integer.parseInt(found.group(k)));
            }
        }
        return new DeclaredType(found.replaceFirst("").toUpperCase(Locale.ROOT), numbers);
    }

    int number(int index, int otherwise) {
        return index < numbers.size() ? numbers.get(index) : otherwise;
    }
}

package dev.arrowsmith.internal.schema;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a name among siblings: exactly, or else ignoring case, spaces, {@code -}, {@code _} and invisible marks. */
public final class Names {
    public static final int MISSING = -1;

    private static final int MAX_LISTED = 50;

    private final List<String> names;
    /** What each separator folds to. */
    private final String separator;

    private final Map<String, List<Integer>> exact = new HashMap<>();
    private final Map<String, List<Integer>> loose = new HashMap<>();

    /** Indexes the names, so that matching many of them takes linear time. */
    public Names(List<String> names) {
        this(names, "");
    }

    private Names(List<String> names, String separator) {
        this.names = names;
        this.separator = separator;
        for (int i = 0; i < names.size(); i++) {
            exact.computeIfAbsent(names.get(i), name -> new ArrayList<>(1)).add(i);
            loose.computeIfAbsent(fold(names.get(i)), name -> new ArrayList<>(1))
                    .add(i);
        }
    }

    /** Indexes data values. One separator stands for another there, but none is dropped: "A-" is not "A". */
    public static Names ofValues(List<String> values) {
        return new Names(values, "_");
    }

    public static Names ofChildren(Field parent) {
        return new Names(parent.fields().stream().map(Field::name).toList());
    }

    /** Returns the positions that match a name best. More than one means that it is ambiguous. */
    public List<Integer> matches(String name) {
        return exact.containsKey(name) ? exact.get(name) : loose.getOrDefault(fold(name), List.of());
    }

    /** Returns every position that matches one of some names, however loosely. */
    public List<Integer> allMatches(List<String> spellings) {
        return lookUp(loose, spellings.stream().map(this::fold));
    }

    /**
     * Finds the position of each wanted column, or {@link #MISSING}. Each has a name and then its aliases. A column
     * that one of them names exactly is no loose match for another, and none serves two.
     *
     * @throws ArrowException {@code TYPE} if a match is ambiguous
     */
    public int[] find(List<List<String>> wanted, String path) {
        int[] found = new int[wanted.size()];
        String[] claimedBy = new String[names.size()];
        for (int i = 0; i < found.length; i++) {
            List<String> spellings = wanted.get(i);
            List<Integer> byName = exact.get(spellings.getFirst());
            List<Integer> matches = byName != null ? byName : lookUp(exact, spellings.stream());
            found[i] = only(matches, spellings.getFirst(), path, claimedBy);
        }
        String[] claimedExactly = claimedBy.clone();
        for (int i = 0; i < found.length; i++) {
            if (found[i] == MISSING) {
                List<Integer> matches = lookUp(loose, wanted.get(i).stream().map(this::fold)).stream()
                        .filter(position -> claimedExactly[position] == null)
                        .toList();
                found[i] = only(matches, wanted.get(i).getFirst(), path, claimedBy);
            }
        }
        return found;
    }

    /** Returns the position of one column, in constant time unless it is missing or ambiguous. */
    public int require(String name) {
        List<Integer> matches = matches(name);
        int position = matches.size() == 1 ? matches.getFirst() : find(List.of(List.of(name)), "")[0];
        if (position == MISSING) {
            throw missing(name, "");
        }
        return position;
    }

    /** Returns the error for a column that {@link #find} did not find. */
    public ArrowException missing(String name, String path) {
        return error(path, name, "it is missing. The columns present are " + this);
    }

    private static List<Integer> lookUp(Map<String, List<Integer>> index, Stream<String> keys) {
        return keys.flatMap(key -> index.getOrDefault(key, List.of()).stream())
                .distinct()
                .toList();
    }

    private int only(List<Integer> matches, String name, String path, @Nullable String[] claimedBy) {
        if (matches.isEmpty()) {
            return MISSING;
        }
        if (matches.size() > 1) {
            throw error(
                    path,
                    name,
                    "it is ambiguous, as each of "
                            + list(matches.stream().map(names::get).toList()) + " matches it");
        }
        int position = matches.getFirst();
        if (claimedBy[position] != null) {
            throw error(
                    path,
                    name,
                    "it is ambiguous, as '" + Failures.visible(names.get(position)) + "' matches both it and '"
                            + claimedBy[position] + "'");
        }
        claimedBy[position] = name;
        return position;
    }

    private static ArrowException error(String path, String name, String problem) {
        return Failures.at(Code.TYPE, Failures.join(path, name), problem);
    }

    private String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.codePoints().forEach(c -> {
            if (c == '-' || c == '_' || Character.isWhitespace(c) || Character.isSpaceChar(c)) {
                folded.append(separator);
            } else if (Character.getType(c) != Character.FORMAT) {
                folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c)));
            }
        });
        // A name of separators alone matches only itself.
        return folded.isEmpty() ? name : folded.toString();
    }

    private static String list(List<String> names) {
        return Failures.visible(
                names.size() <= MAX_LISTED
                        ? names.toString()
                        : names.subList(0, MAX_LISTED) + " and " + (names.size() - MAX_LISTED) + " more");
    }

    @Override
    public String toString() {
        return list(names);
    }
}

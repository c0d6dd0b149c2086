package dev.arrowsmith.adbc.internal.sql;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The placeholders {@code ?} and {@code $1} of some SQL, and what stands beside them. Parameters count from 0. */
public final class Placeholders {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<![\\p{L}\\w$])\\$(\\d{1,9}+)(?![\\p{L}\\w])|\\?(\\d{1,9}+)?");

    /** How far a neighbour is looked for. */
    private static final int REACH = 200;

    private static final String CLAUSES = "AND|OR|THEN|ORDER|GROUP|LIMIT|HAVING|UNION|RETURNING|AS|FROM|WHERE";
    private static final Pattern CAST_FOLLOWS = pattern("^\\s*+::");
    private static final Pattern CAST_PRECEDES = pattern("\\bCAST\\s*+\\(\\s*+$");
    private static final Pattern OPERAND_ENDS = pattern("^\\s*+(?:$|[),;]|(?:" + CLAUSES + ")\\b)");
    private static final Pattern OPERAND_STARTS =
            pattern("(?:[(,]|\\b(?:WHERE|AND|OR|NOT|ON|WHEN|SELECT|HAVING))\\s*+$");

    // Among whole units, t < x is t < ceil(x), and t <= x is t <= floor(x).
    private static final Pattern CEILING_BEFORE = pattern("(?:(?<!<)<|>=|\\bBETWEEN)\\s*+$");
    private static final Pattern FLOOR_BEFORE = pattern("(?:<=|(?<![<>=-])>|\\bBETWEEN\\s++\\S++\\s++AND)\\s*+$");
    private static final Pattern CEILING_AFTER = pattern("^\\s*+(?:>(?![=>])|<=)");
    private static final Pattern FLOOR_AFTER = pattern("^\\s*+(?:>=|<(?![=<>@]))");

    private static final Pattern EQUALS_BEFORE = pattern(
            "(\\w++)[\"`\\]]?\\s*+(?:(?:==?|<>|!=)\\s*+(?:ANY\\s*+\\()?|(?:NOT\\s++)?\\bIN\\s*+\\([^()]*+)\\s*+$");
    private static final String COLUMN = "(?:[^\\s.(,]++\\.)*+[\"`\\[]?(\\w++)[\"`\\]]?";
    private static final String REST = "(?:(?!\\b(?:CAST|WHEN|SELECT|" + CLAUSES + ")\\b)[^<>=;])*+";
    private static final Pattern ORDERED_BEFORE = pattern("(?:[(,]|\\b(?:WHERE|AND|OR|NOT|ON|WHEN|HAVING))\\s*+"
            + COLUMN + "\\s*+(?:[<>]=?|(?:NOT\\s++)?BETWEEN(?:" + REST + "AND)?)" + REST + "$");
    private static final Pattern ORDERED_AFTER =
            pattern("^" + REST + "[<>]=?\\s*+" + COLUMN + "\\s*+(?:$|[),;]|(?:" + CLAUSES + ")\\b)");
    private static final Pattern INSERT_BEFORE = pattern("[^(]*?(?:\\(([^()]*+)\\)\\s*+)?\\bVALUES\\s*+\\(([^()']*+)");
    private static final Pattern VALUE_STARTS = pattern("(?:[(,]|(?<![<>!=])=)\\s*+$");
    private static final Pattern CONDITION = pattern("\\b(?:SELECT|WHERE|ON|CASE|IN|min|max|iif|nullif)\\b");

    private record Use(int parameter, int start, int end) {}

    private final String sql;
    private final String code;
    private final int firstCondition;
    private final Map<Integer, List<Use>> byParameter = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();

    Placeholders(String sql, String code) {
        this.sql = sql;
        this.code = code;
        this.firstCondition = CONDITION
                .matcher(code)
                .results()
                .mapToInt(MatchResult::start)
                .findFirst()
                .orElse(code.length());
        // Where placeholders have numbers, a question mark is one of PostgreSQL's operators.
        List<MatchResult> all = PLACEHOLDER.matcher(code).results().toList();
        boolean numbered = all.stream().anyMatch(found -> found.group().length() > 1);
        for (MatchResult found : all) {
            if (!numbered || found.group().length() > 1) {
                int parameter = numbered ? Integer.parseInt(found.group().substring(1)) - 1 : uses.size();
                Use use = new Use(parameter, found.start(), found.end());
                uses.add(use);
                byParameter.computeIfAbsent(parameter, key -> new ArrayList<>()).add(use);
            }
        }
    }

    /** Returns whether the SQL casts a parameter wherever it uses it. */
    public boolean isCast(int parameter) {
        return usesOf(parameter)
                .allMatch(use -> CAST_FOLLOWS.matcher(after(use)).find()
                        || CAST_PRECEDES.matcher(before(code, use)).find());
    }

    /** Returns whether a parameter is only a value of an {@code INSERT} or a {@code SET}, and so meets no other. */
    public boolean isOnlyStored(int parameter) {

        return usesOf(parameter)
                .allMatch(use -> use.start() < firstCondition
                        && VALUE_STARTS.matcher(before(code, use)).find()
                        && OPERAND_ENDS.matcher(after(use)).find());
    }

    /** Returns whether a parameter is somewhere one side of an order comparison. */
    public boolean isBound(int parameter) {
        return usesOf(parameter).anyMatch(use -> rounding(use) != RoundingMode.UNNECESSARY);
    }

    /** Returns whether a column is ordered against something computed from a parameter, as in {@code price < ? * 2}. */
    public boolean isWithinBoundOf(int parameter, String column) {
        return usesOf(parameter)
                .filter(use -> rounding(use) == RoundingMode.UNNECESSARY)
                .flatMap(use -> Stream.of(
                        ORDERED_BEFORE.matcher(before(sql, use)),
                        ORDERED_AFTER.matcher(sql).region(use.end(), sql.length())))
                .anyMatch(ordered -> ordered.find() && ordered.group(1).equalsIgnoreCase(column));
    }

    /** Returns whether a parameter stands after a column and {@code =} or {@code IN}, or is its value in an {@code INSERT}. */
    public boolean meets(int parameter, String column, int position) {
        return usesOf(parameter).anyMatch(use -> {
            Matcher equated = EQUALS_BEFORE.matcher(before(sql, use));
            Matcher inserted = INSERT_BEFORE.matcher(sql).region(0, use.start());
            if (use.start() > firstCondition || !inserted.matches()) {
                return equated.find() && equated.group(1).equalsIgnoreCase(column);
            }
            int place = inserted.group(2).split(",", -1).length - 1;
            return inserted.group(1) == null
                    ? place == position
                    : Stream.of(inserted.group(1).split(",", -1))
                            .skip(place)
                            .limit(1)
                            .anyMatch(name ->
                                    name.replaceAll("[\"`\\[\\]]", "").strip().equalsIgnoreCase(column));
        });
    }

    /** Returns the SQL with each parameter that has a type cast to it. */
    public String withCasts(Map<Integer, String> types) {
        return replace(
                (parameter, mark) -> types.containsKey(parameter) ? SqlText.cast(mark, types.get(parameter)) : mark);
    }

    /** Returns the SQL with other text for each placeholder, given its parameter and its own text. */
    public String replace(BiFunction<Integer, String, String> replacement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Use use : uses) {
            result.append(sql, copied, use.start())
                    .append(replacement.apply(use.parameter(), sql.substring(use.start(), use.end())));
            copied = use.end();
        }
        return result.append(sql, copied, sql.length()).toString();
    }

    /** Returns how a parameter can be rounded to a column's unit with no change to the result, if it is only a bound. */
    public RoundingMode harmlessRounding(int parameter) {
        List<RoundingMode> modes =
                usesOf(parameter).map(this::rounding).distinct().toList();
        return modes.size() == 1 ? modes.getFirst() : RoundingMode.UNNECESSARY;
    }

    private RoundingMode rounding(Use use) {
        String before = before(code, use);
        String after = after(use);
        boolean right = OPERAND_ENDS.matcher(after).find();
        boolean left = OPERAND_STARTS.matcher(before).find();
        if ((right && CEILING_BEFORE.matcher(before).find())
                || (left && CEILING_AFTER.matcher(after).find())) {
            return RoundingMode.CEILING;
        }
        if ((right && FLOOR_BEFORE.matcher(before).find())
                || (left && FLOOR_AFTER.matcher(after).find())) {
            return RoundingMode.FLOOR;
        }
        return RoundingMode.UNNECESSARY;
    }

    private Stream<Use> usesOf(int parameter) {
        return byParameter.getOrDefault(parameter, List.of()).stream();
    }

    private static String before(String text, Use use) {
        return text.substring(Math.max(0, use.start() - REACH), use.start());
    }

    private String after(Use use) {
        return code.substring(use.end(), Math.min(code.length(), use.end() + REACH));
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, CASE_INSENSITIVE);
    }
}

package dev.arrowsmith.adbc.internal.sql;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The placeholders {@code ?} and {@code $1} of some SQL, and what stands beside them. Parameters count from 0. */
public final class Placeholders {
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?<![\\p{L}\\w$])\\$(\\d{1,9}+)(?![\\p{L}\\w])|\\?(\\d{1,9}+)?");

    /** How far a neighbour is looked for. */
    private static final int REACH = 200;

    private static final String CLAUSES = "AND|OR|THEN|ORDER|GROUP|LIMIT|HAVING|UNION|RETURNING|AS|FROM|WHERE";
    private static final Pattern CAST_FOLLOWS = pattern("^\\s*+(?:::|AS\\b)");
    private static final Pattern OPERAND_ENDS = pattern("^\\s*+(?:$|[),;]|(?:" + CLAUSES + ")\\b)");
    private static final Pattern OPERAND_STARTS =
            pattern("(?:[(,]|\\b(?:WHERE|AND|OR|NOT|ON|WHEN|SELECT|HAVING))\\s*+$");

    // Among whole units, t < x is t < ceil(x), and t <= x is t <= floor(x).
    private static final Pattern CEILING_BEFORE = pattern("(?:(?<!<)<|>=|\\bBETWEEN)\\s*+$");
    private static final Pattern FLOOR_BEFORE = pattern("(?:<=|(?<![<>=-])>|\\bBETWEEN\\s++\\S++\\s++AND)\\s*+$");
    private static final Pattern CEILING_AFTER = pattern("^\\s*+(?:>(?![=>])|<=)");
    private static final Pattern FLOOR_AFTER = pattern("^\\s*+(?:>=|<(?![=<>@]))");

    private record Use(int parameter, int start, int end) {}

    private final String sql;
    private final String code;
    private final Map<Integer, List<Use>> byParameter = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();

    Placeholders(String sql, String code) {
        this.sql = sql;
        this.code = code;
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

    /** Returns whether the SQL casts or names a parameter wherever it uses it. */
    public boolean isCast(int parameter) {
        return usesOf(parameter)
                .allMatch(use -> CAST_FOLLOWS.matcher(after(use)).find());
    }

    /** Returns the SQL with each parameter that has a type cast to it. */
    public String withCasts(Map<Integer, String> types) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Use use : uses) {
            String type = types.get(use.parameter());
            if (type != null) {
                result.append(sql, copied, use.start())
                        .append(SqlText.cast(sql.substring(use.start(), use.end()), type));
                copied = use.end();
            }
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
        String before = code.substring(Math.max(0, use.start() - REACH), use.start());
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

    private String after(Use use) {
        return code.substring(use.end(), Math.min(code.length(), use.end() + REACH));
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, CASE_INSENSITIVE);
    }
}

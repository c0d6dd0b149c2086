package dev.arrowsmith.adbc.internal.sql;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.regex.Pattern.DOTALL;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A user's SQL, read just far enough to tell its code from its comments and quoted text. */
public final class SqlText {
    /** How a database opens comments and quoted text. */
    public enum Syntax {
        STANDARD("--|/\\*|['\"]"),
        SQLITE("--|/\\*|['\"`\\[]"),
        POSTGRESQL("--|/\\*|['\"]|(?<![\\w$])(?:[eE]'|\\$(?:[\\p{L}_][\\p{L}\\w]*+)?\\$)");

        private final Pattern opener;

        Syntax(String opener) {
            this.opener = Pattern.compile(opener);
        }
    }

    private record Word(String capitals, int start) {}

    public static final String ROWS = "\"arrowsmith rows\"";

    private static final Pattern WORD = Pattern.compile("[\\p{L}\\w$]++");
    private static final Pattern RETURNING = Pattern.compile("\\bRETURNING\\b", CASE_INSENSITIVE);
    private static final Set<String> QUERIES = Set.of("SELECT", "FROM", "VALUES", "TABLE", "WITH");
    private static final Set<String> OPERATORS = Set.of("UNION", "EXCEPT", "INTERSECT");
    private static final Set<String> CHANGES = Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "REPLACE");

    /** The start of a trigger or function whose body has statements of its own, up to an {@code END}. */
    private static final Pattern OPENS_BODY = Pattern.compile(
            "CREATE\\s++(?:(?:TEMP\\w*+\\s++)?TRIGGER\\b.*\\bBEGIN\\b|.*\\bBEGIN\\s++ATOMIC\\b)",
            CASE_INSENSITIVE | DOTALL);

    private final String sql;
    private final Syntax syntax;
    /** As long as the SQL, with spaces for its comments and quote marks for all that is quoted. */
    private final String code;

    /** The words outside all parentheses, or all of them if the SQL starts with one. */
    private final List<Word> words;

    private @Nullable Placeholders placeholders;

    public SqlText(String sql, Syntax syntax) {
        this.sql = sql;
        this.syntax = syntax;
        this.code = mask();
        this.words = outerWords();
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    /** Quotes a name for a query of the catalog, in standard SQL. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Returns the code of each statement, or of its head if it has a body. */
    public List<String> statements() {
        List<String> statements = new ArrayList<>();
        boolean inBody = false;
        for (String part : code.split(";", -1)) {
            String statement = part.strip();
            if (inBody) {
                inBody = !statement.equalsIgnoreCase("END");
            } else if (!statement.isEmpty()) {
                statements.add(statement);
                inBody = OPENS_BODY.matcher(statement).lookingAt();
            }
        }
        return statements;
    }

    public String sql() {
        return sql;
    }

    /** Returns the SQL without its last semicolon and comments, so that it can stand within another statement. */
    public String body() {
        int end = code.length();
        while (end > 0 && (code.charAt(end - 1) == ';' || Character.isWhitespace(code.charAt(end - 1)))) {
            end--;
        }
        return sql.substring(0, end);
    }

    public Placeholders placeholders() {
        if (placeholders == null) {
            placeholders = new Placeholders(sql, code);
        }
        return placeholders;
    }

    /** Returns the start of a query in which this one's rows are the table {@link #ROWS}, of columns {@code c0} and on. */
    public String asTable(int columns) {
        String table = IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(joining(", ", ROWS + "(", ") AS ("));
        // A WITH that changes rows cannot stand within another.
        boolean afterOperator =
                words.stream().limit(verbIndex()).map(Word::capitals).anyMatch(OPERATORS::contains);
        int split = syntax == Syntax.POSTGRESQL && !afterOperator ? verbIndex() : 0;
        String head = split == 0 ? "WITH " : sql.substring(0, words.get(split).start()) + ", ";
        return head + table + body().substring(split == 0 ? 0 : words.get(split).start()) + ") ";
    }

    /** Returns whether the code has a match. */
    public boolean has(Pattern pattern) {
        return pattern.matcher(code).find();
    }

    /** Returns the matches in the code, whose positions are those in the SQL. */
    public List<MatchResult> find(Pattern pattern) {
        return pattern.matcher(code).results().toList();
    }

    /** Returns whether a name stands anywhere in the SQL, in any letter case. */
    public boolean mentions(String name) {
        String text = sql.replace("\"\"", "\"").toLowerCase(Locale.ROOT);
        String word = name.toLowerCase(Locale.ROOT);
        return text.contains(word)
                && Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)")
                        .matcher(text)
                        .find();
    }

    /** Returns the SQL with each match in its code replaced. */
    public SqlText replace(Pattern pattern, Function<MatchResult, String> replacement) {
        if (!has(pattern)) {
            return this;
        }
        StringBuilder result = new StringBuilder(sql);
        for (MatchResult found : find(pattern).reversed()) {
            result.replace(found.start(), found.end(), replacement.apply(found));
        }
        return new SqlText(result.toString(), syntax);
    }

    /** Returns whether this inserts, updates or deletes rows. */
    public boolean changesRows() {
        return CHANGES.contains(verb());
    }

    /** Also holds for a query of a change, as in {@code WITH gone AS (DELETE ... RETURNING ...)}. */
    public boolean mayChangeRows() {
        return changesRows() || has(RETURNING);
    }

    public boolean isQuery() {
        return QUERIES.contains(verb()) && !hasWord("INTO");
    }

    public boolean returnsRows() {
        return isQuery() || (changesRows() && hasWord("RETURNING"));
    }

    /** Returns the first word, or the first after the tables of a {@code WITH}, in capitals. */
    public String verb() {
        return words.isEmpty() ? "" : words.get(verbIndex()).capitals();
    }

    private int verbIndex() {
        if (words.isEmpty()
                || !words.getFirst().capitals().equals("WITH")
                || code.stripLeading().startsWith("(")) {
            return 0;
        }
        return IntStream.range(1, words.size())
                .filter(i -> QUERIES.contains(words.get(i).capitals())
                        || CHANGES.contains(words.get(i).capitals()))
                .findFirst()
                .orElse(0);
    }

    private boolean hasWord(String capitals) {
        return words.stream().anyMatch(word -> word.capitals().equals(capitals));
    }

    private List<Word> outerWords() {
        StringBuilder outer = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < code.length(); i++) {
            char c = code.charAt(i);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
            outer.append(depth == 0 ? c : ' ');
        }
        return WORD.matcher(code.stripLeading().startsWith("(") ? code : outer)
                .results()
                .map(word -> new Word(word.group().toUpperCase(Locale.ROOT), word.start()))
                .toList();
    }

    private String mask() {
        StringBuilder masked = new StringBuilder(sql.length());
        Matcher opener = syntax.opener.matcher(sql);
        while (opener.find(masked.length())) {
            String mark = opener.group();
            masked.append(sql, masked.length(), opener.start());
            masked.repeat(
                    mark.equals("--") || mark.equals("/*") ? ' ' : '\'', endOf(mark, opener.end()) - opener.start());
        }
        return masked.append(sql, masked.length(), sql.length()).toString();
    }

    /** A doubled quote needs no case of its own: it ends one text and starts the next. */
    private int endOf(String opener, int from) {
        return switch (opener) {
            case "--" -> afterLine(from);
            case "/*" -> syntax == Syntax.POSTGRESQL ? afterNestedComment(from) : after("*/", from);
            case "[" -> after("]", from);
            case "e'", "E'" -> afterEscapedText(from);
            default -> after(opener, from);
        };
    }

    private int after(String closer, int from) {
        int index = sql.indexOf(closer, from);
        return index < 0 ? sql.length() : index + closer.length();
    }

    private int afterLine(int from) {
        int index = from;
        while (index < sql.length()
                && sql.charAt(index) != '\n'
                && (sql.charAt(index) != '\r' || syntax == Syntax.SQLITE)) {
            index++;
        }
        return index;
    }

    private int afterNestedComment(int from) {
        int index = from;
        for (int depth = 1; depth > 0 && index < sql.length(); ) {
            int change = sql.startsWith("/*", index) ? 1 : sql.startsWith("*/", index) ? -1 : 0;
            depth += change;
            index += change == 0 ? 1 : 2;
        }
        return index;
    }

    private int afterEscapedText(int from) {
        for (int index = from; index < sql.length(); index++) {
            if (sql.charAt(index) == '\\' || sql.startsWith("''", index)) {
                index++;
            } else if (sql.charAt(index) == '\'') {
                return index + 1;
            }
        }
        return sql.length();
    }
}

package dev.arrowsmith.adbc.internal.sql;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The type of a table's column.
 *
 * @param sql the type as the database spells it
 * @param members those of a struct or union, a list's element, or a map's key and value
 */
public record SqlType(String sql, Kind kind, List<Member> members) {
    /** What a cast to or from a type can do to a value. */
    public enum Kind {
        INTEGER,
        FLOAT,
        DECIMAL,
        /** Text of any length. */
        TEXT,
        /** A date, time or interval. */
        TIME,
        /** A type that keeps text in a form of its own, or refuses it: a UUID, JSON, an enum. */
        PARSED,
        /** A type that cuts, pads or reinterprets text. */
        FITTED,
        LIST,
        MAP,
        STRUCT,
        UNION
    }

    /** A column, or a member of one. */
    public record Member(String name, SqlType type) {}

    private static final Map<String, Kind> KINDS = new HashMap<>();

    static {
        name(
                Kind.INTEGER,
                "tinyint smallint integer bigint hugeint utinyint usmallint uinteger ubigint uhugeint bignum");
        name(Kind.FLOAT, "real float double");
        name(Kind.DECIMAL, "decimal numeric");
        name(Kind.TEXT, "text varchar");
        name(Kind.TIME, "date time time_ns timestamp timestamp_s timestamp_ms timestamp_ns timestamptz_ns interval");
        name(Kind.TIME, "daterange tsrange tstzrange datemultirange tsmultirange tstzmultirange");
        name(Kind.FITTED, "character bpchar \"char\" name bit \"bit\" blob bytea money");
    }

    private static void name(Kind kind, String names) {
        Arrays.stream(names.split(" ")).forEach(name -> KINDS.put(name, kind));
    }

    /** Returns a type that has no members, of the kind that its first word shows. */
    public static SqlType scalar(String sql) {
        String word = sql.split("[ (]", 2)[0].toLowerCase(Locale.ROOT);
        Kind kind = sql.equals("character varying") ? Kind.TEXT : KINDS.getOrDefault(word, Kind.PARSED);
        return new SqlType(sql, kind, List.of());
    }

    public static SqlType list(String sql, SqlType element) {
        return new SqlType(sql, Kind.LIST, List.of(new Member("", element)));
    }

    public SqlType member(int index) {
        return members.get(index).type();
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.DECIMAL;
    }

    public boolean hasNamedMembers() {
        return kind == Kind.STRUCT || kind == Kind.UNION;
    }
}

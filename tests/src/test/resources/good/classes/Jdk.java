package good.classes;

import dev.arrowsmith.*;
import java.net.URI;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

@NullMarked
@ArrowRecord
public record Jdk(
        @ArrowColumn(dictionary = true) Currency currency,
        URI uri,
        @Nullable ZoneId zone,
        Locale locale,
        Year year,
        YearMonth month,
        Date date,
        java.sql.Timestamp timestamp,
        java.sql.Date day,
        Collection<@Nullable String> collection,
        ArrayList<Year> arrayList,
        HashSet<String> hashSet,
        LinkedHashSet<String> linkedHashSet,
        SortedSet<String> sortedSet,
        TreeSet<Integer> treeSet,
        EnumSet<DayOfWeek> enumSet,
        HashMap<Currency, Long> hashMap,
        LinkedHashMap<String, Long> linkedHashMap,
        SortedMap<YearMonth, Long> sortedMap,
        TreeMap<String, @Nullable Long> treeMap,
        EnumMap<DayOfWeek, ArrayList<Long>> enumMap) {
    static List<Jdk> samples() {
        Currency euro = Currency.getInstance("EUR");
        YearMonth month = YearMonth.of(2024, 2);
        return List.of(new Jdk(euro, URI.create("urn:a:b"), ZoneId.of("Europe/Paris"), Locale.CANADA_FRENCH,
                Year.of(1999), month, new Date(-1), java.sql.Timestamp.from(Instant.ofEpochSecond(-1, 1)),
                java.sql.Date.valueOf("2024-02-29"), Arrays.asList("a", null), new ArrayList<>(List.of(Year.of(1))),
                new HashSet<>(Set.of("a")), new LinkedHashSet<>(List.of("b", "a")), new TreeSet<>(Set.of("b", "a")),
                new TreeSet<>(Set.of(1)), EnumSet.noneOf(DayOfWeek.class), new HashMap<>(Map.of(euro, 1L)),
                new LinkedHashMap<>(Map.of("a", 1L)), new TreeMap<>(Map.of(month, 1L)), new TreeMap<>(),
                new EnumMap<>(Map.of(DayOfWeek.MONDAY, new ArrayList<>(List.of(1L))))));
    }
}

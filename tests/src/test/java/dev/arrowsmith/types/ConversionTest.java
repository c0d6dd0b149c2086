package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.list;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static dev.arrowsmith.testing.RawArrays.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowValue;
import dev.arrowsmith.kit.Exported;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.ReleasedOnce;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The types that generated code converts: a value comes back equal, or is refused. */
@ExtendWith(ReleasedOnce.class)
@SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
class ConversionTest {
    @ArrowRecord
    record Coin(Currency v) {}

    @ArrowRecord
    record Link(URI v) {}

    @ArrowRecord
    record Zone(ZoneId v) {}

    @ArrowRecord
    record Language(Locale v) {}

    @ArrowRecord
    record Vintage(Year v) {}

    @ArrowRecord
    record Billing(YearMonth v) {}

    @ArrowRecord
    record Legacy(Date v) {}

    @ArrowRecord
    record SqlTime(Timestamp v) {}

    @ArrowRecord
    record SqlDay(java.sql.Date v) {}

    @ArrowRecord
    record Any(Collection<Integer> v) {}

    @ArrowRecord
    record Days(EnumSet<DayOfWeek> v) {}

    @ArrowValue
    record Word(String text) implements Comparable<Word> {
        @Override
        public int compareTo(Word other) {
            return text.compareToIgnoreCase(other.text);
        }
    }

    @ArrowRecord
    record Said(Word v) {}

    @ArrowRecord
    record Sorted(SortedSet<Word> v) {}

    record Point(int x, int y) {}

    record Flat(
            int id,
            @ArrowColumn(flatten = true, name = "at_") Point at) {}

    @Test
    void typesThatAreText() {
        Probe<Currency> coins = Probe.of(ConversionTest_CoinArrow.CODEC, Coin::new, Coin::v);
        coins.writes(List.of(Currency.getInstance("EUR")), "v u? [0, 3] 'EUR'");
        refuses(coins, utf8("EUR", "euro"), "\"euro\" is no currency code");

        Probe<URI> links = Probe.of(ConversionTest_LinkArrow.CODEC, Link::new, Link::v);
        links.reads(utf8("urn:a%20b", null), URI.create("urn:a%20b"), null);
        refuses(links, utf8("a", "a b"), "\"a b\" is no URI");

        Probe<ZoneId> zones = Probe.of(ConversionTest_ZoneArrow.CODEC, Zone::new, Zone::v);
        zones.writes(List.of(ZoneId.of("UTC"), ZoneOffset.ofHours(1)), "v u? [0, 3, 9] 'UTC+01:00'");
        refuses(zones, utf8("Z", "Mars"), "\"Mars\" is no time zone");
    }

    @Test
    void aLocaleIsItsLanguageTag() {
        Probe<Locale> locales = Probe.of(ConversionTest_LanguageArrow.CODEC, Language::new, Language::v);
        locales.writes(List.of(Locale.UK, Locale.ROOT), "v u? [0, 5, 8] 'en-GBund'");
        refuses(locales, utf8("en", "en_GB"), "\"en_GB\" is no language tag");
        refusesToWrite(locales, List.of(Locale.UK, Locale.of("en_GB")), "has no language tag");

        List<Locale> all = Locale.availableLocales()
                .filter(locale -> !locale.toString().equals("no_NO_NY"))
                .toList();
        assertThat(locales.read(locales.write(all))).isEqualTo(all);
    }

    @Test
    void yearsAndMonths() {
        Probe<Year> years = Probe.of(ConversionTest_VintageArrow.CODEC, Vintage::new, Vintage::v);
        years.writes(List.of(Year.of(-1)), "v i? [-1]");
        refuses(years, numbers("l", 1, 1_000_000_000), "\"1000000000\" is no year");

        Probe<YearMonth> months = Probe.of(ConversionTest_BillingArrow.CODEC, Billing::new, Billing::v);
        months.writes(List.of(YearMonth.of(1970, 2)), "v tdD? [31]");
        refuses(months, numbers("tdD", 0, 1), "\"1970-01-02\" is not the first day of a month");
    }

    @Test
    void legacyInstants() {
        Probe<Date> dates = Probe.of(ConversionTest_LegacyArrow.CODEC, Legacy::new, Legacy::v);
        dates.writes(List.of(new Date(-1), new java.sql.Date(5)), "v tsm:UTC? [-1, 5]");
        refuses(dates, numbers("tsu:UTC", 1000, 1001), "finer than the milliseconds");

        Probe<Timestamp> stamps = Probe.of(ConversionTest_SqlTimeArrow.CODEC, SqlTime::new, SqlTime::v);
        stamps.writes(List.of(Timestamp.from(Instant.EPOCH.minusNanos(1))), "v tsn:UTC? [-1]");
        refuses(stamps, numbers("tss:UTC", 0, Long.MAX_VALUE / 500), "out of the range of a Timestamp");
    }

    @Test
    void aTimestampInADateLosesNoNanos() {
        Probe<Date> dates = Probe.of(ConversionTest_LegacyArrow.CODEC, Legacy::new, Legacy::v);
        assertThat(dates.read(dates.write(List.of(new Timestamp(-1), new Timestamp(1001), new Time(7)))))
                .containsExactly(new Date(-1), new Date(1001), new Date(7));
        for (long nanos : new long[] {-1, 1, 1_000_001}) {
            Timestamp fine = Timestamp.from(Instant.EPOCH.plusNanos(nanos));
            refusesToWrite(
                    dates, List.of(new Date(0), fine), "finer than the milliseconds of a Date. Declare a Timestamp");
            assertThat(fine.toInstant()).isEqualTo(Instant.EPOCH.plusNanos(nanos));
        }
    }

    @Test
    void legacyInstantsReachTheEndsOfTheirRanges() {
        long lastSecond = Long.MAX_VALUE / 1000;
        Probe<Date> dates = Probe.of(ConversionTest_LegacyArrow.CODEC, Legacy::new, Legacy::v);
        dates.writes(
                List.of(new Date(Long.MIN_VALUE), new Date(Long.MAX_VALUE)),
                "v tsm:UTC? [" + Long.MIN_VALUE + ", " + Long.MAX_VALUE + "]");
        dates.reads(
                numbers("tsm:UTC", Long.MIN_VALUE, Long.MAX_VALUE), new Date(Long.MIN_VALUE), new Date(Long.MAX_VALUE));
        refuses(dates, numbers("tss:UTC", lastSecond, lastSecond + 1), "out of the range of a Date");
        refuses(dates, numbers("tss:UTC", -lastSecond, -lastSecond - 1), "out of the range of a Date");

        Probe<Timestamp> stamps = Probe.of(ConversionTest_SqlTimeArrow.CODEC, SqlTime::new, SqlTime::v);
        long least = -lastSecond * 1000;
        stamps.reads(numbers("tsm:UTC", least, Long.MAX_VALUE), new Timestamp(least), new Timestamp(Long.MAX_VALUE));
        refuses(stamps, numbers("tsm:UTC", least, least - 1), "out of the range of a Timestamp");
    }

    @Test
    void aSqlDateIsADay() {
        Probe<java.sql.Date> days = Probe.of(ConversionTest_SqlDayArrow.CODEC, SqlDay::new, SqlDay::v);
        java.sql.Date day = java.sql.Date.valueOf("1970-01-03");
        days.writes(List.of(day), "v tdD? [2]");
        refusesToWrite(days, List.of(day, new java.sql.Date(day.getTime() + 1)), "not the start of a day");
        refuses(days, numbers("tdD", 0, LocalDate.of(1582, 10, 10).toEpochDay()), "\"1582-10-10\" is no day");
    }

    @Test
    void collections() {
        Probe<Collection<Integer>> any = Probe.of(ConversionTest_AnyArrow.CODEC, Any::new, Any::v);
        assertThat(any.read(any.write(List.of(new ArrayDeque<>(List.of(2, 1, 2))))))
                .containsExactly(List.of(2, 1, 2));

        Probe<EnumSet<DayOfWeek>> days = Probe.of(ConversionTest_DaysArrow.CODEC, Days::new, Days::v);
        days.reads(list("+l", utf8("MONDAY"), 0, 0, 1), EnumSet.noneOf(DayOfWeek.class), EnumSet.of(DayOfWeek.MONDAY));
        days.refuses(list("+l", utf8((String) null), 0, 1), Code.NULL);
    }

    @Test
    void aSortedSetLosesNeitherItsOrderNorAnElement() {
        Probe<SortedSet<Word>> sets = Probe.of(ConversionTest_SortedArrow.CODEC, Sorted::new, Sorted::v);
        refusesToWrite(
                sets,
                List.of(new TreeSet<Word>(Comparator.naturalOrder()), new TreeSet<Word>(Comparator.reverseOrder())),
                "its comparator cannot be stored");
        refuses(sets, list("+l", utf8("a", "A"), 0, 0, 2), "two elements compare as equal");
    }

    @Test
    void aValueAroundNullIsNotStoredAsANullValue() {
        Probe<Word> words = Probe.of(ConversionTest_SaidArrow.CODEC, Said::new, Said::v);
        words.reads(utf8("a", null), new Word("a"), null);
        words.refusesToWrite(List.of(new Word("a"), new Word(null)), Code.NULL, "Word.text is null");
    }

    @Test
    void aFlattenedValueIsNeverNull() {
        Flat first = new Flat(1, new Point(2, 3));
        Exported.roundTrip(ConversionTest_FlatArrow.CODEC, List.of(first), "id i [1]\nat_x i [2]\nat_y i [3]\n");
        assertFails(Code.NULL, () -> ConversionTest_FlatArrow.export(List.of(first, new Flat(2, null))), "at is null");
    }

    /** The second row is the faulty one. */
    private static void refuses(Probe<?> probe, RawArray column, String problem) {
        assertFails(Code.VALUE, () -> probe.read(Probe.batch(column).toData()), problem);
    }

    private static <T> void refusesToWrite(Probe<T> probe, List<T> values, String problem) {
        probe.refusesToWrite(values, Code.VALUE, problem);
    }
}

package dev.arrowsmith.parquet.internal.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.parquet.internal.schema.SparkFile;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/** The times of Spark, Hive and Impala: INT96, and the calendar of {@code java.util.Date}, which is Julian before 1582. */
final class SparkTimes {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    /** Before it, the two calendars also differ in what they take a zone's offset to be. */
    private static final long FIRST_AGREED_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

    private SparkTimes() {}

    /** Each value has the nanoseconds of its day, and then that day's Julian number. */
    static long[] ofInt96(byte[] bytes, LeafBlock block) {
        SparkFile spark = requireNonNull(block.column.leaf()).spark();
        long perSecond = block.column.plain().type().clock().ticksPerSecond();
        long nanosPerTick = NANOS_PER_SECOND / perSecond;
        long perDay = SECONDS_PER_DAY * perSecond;
        ByteBuffer stored = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        long[] ticks = new long[block.count];
        for (int i = 0; i < ticks.length; i++) {
            if (block.offsets[i] == block.offsets[i + 1]) {
                continue;
            }
            long nanos = stored.getLong(block.offsets[i]);
            long day = stored.getInt(block.offsets[i] + Long.BYTES) - JULIAN_DAY_OF_1970;
            ticks[i] = day * perDay + nanos / nanosPerTick;
            // Spark lets its last years wrap around as it writes, and back as it reads.
            boolean wraps = spark.byAnyVersion() && perSecond == MICROS_PER_SECOND;
            double exact = (double) day * perDay + (double) nanos / nanosPerTick;
            if (nanos % nanosPerTick != 0 || (!wraps && Math.abs(exact - (double) ticks[i]) > Long.MAX_VALUE)) {
                String range = nanosPerTick == 1 ? "nanoseconds, which span 1677 to 2262" : "its writer's microseconds";
                throw block.error(
                        Code.VALUE,
                        i,
                        "found an INT96 timestamp on " + LocalDate.ofEpochDay(day) + " that does not fit " + range);
            }
        }
        if (spark.julianInt96()) {
            rebaseTimestamps(ticks, block);
        }
        return ticks;
    }

    static void rebaseDates(int[] days, LeafBlock block) {
        for (int i = 0; i < block.count; i++) {
            days[i] = (int) gregorian(days[i], block, i);
        }
    }

    static void rebaseTimestamps(long[] ticks, LeafBlock block) {
        long perDay = SECONDS_PER_DAY * block.column.plain().type().clock().ticksPerSecond();
        for (int i = 0; i < block.count; i++) {
            long day = Math.floorDiv(ticks[i], perDay);
            if (day < FIRST_AGREED_DAY
                    && !requireNonNull(block.column.leaf()).spark().inUtc()) {
                throw needsSpark(block, i, "a timestamp before 1900 whose writer's zone was not UTC");
            }
            ticks[i] += (gregorian(day, block, i) - day) * perDay;
        }
    }

    /** Returns the day that has the same year, month and day in the calendar of {@code java.time}. */
    private static long gregorian(long day, LeafBlock block, int index) {
        if (day >= FIRST_GREGORIAN_DAY) {
            return day;
        }
        Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        julian.setTimeInMillis(TimeUnit.DAYS.toMillis(day));
        int year = julian.get(Calendar.YEAR);
        try {
            return LocalDate.of(
                            julian.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                            julian.get(Calendar.MONTH) + 1,
                            julian.get(Calendar.DAY_OF_MONTH))
                    .toEpochDay();
        } catch (DateTimeException e) {
            throw needsSpark(block, index, "a leap day that java.time lacks");
        }
    }

    private static ArrowException needsSpark(LeafBlock block, int index, String found) {
        String advice = ", in Spark's legacy calendar. Let Spark write the file again, with its rebase modes CORRECTED";
        return block.error(Code.VALUE, index, "found " + found + advice);
    }
}

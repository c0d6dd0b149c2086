package dev.arrowsmith.adbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowUnit;
import dev.arrowsmith.adbc.internal.batch.ScalarFields;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the table of types in docs/databases.md true. */
abstract class TypeTableContract extends Contract {
    record Flag(@ArrowColumn boolean v) {}

    record Tiny(@ArrowColumn byte v) {}

    record Small(@ArrowColumn short v) {}

    record Letter(@ArrowColumn char v) {}

    record Whole(@ArrowColumn int v) {}

    record Large(@ArrowColumn long v) {}

    record Unsigned(@ArrowColumn(kind = ArrowKind.UINT32) long v) {}

    record Single(@ArrowColumn float v) {}

    record Precise(@ArrowColumn double v) {}

    record Amount(@ArrowColumn(scale = 2) BigDecimal v) {}

    record Digits(@ArrowColumn BigInteger v) {}

    record Words(@ArrowColumn String v) {}

    record Viewed(@ArrowColumn(kind = ArrowKind.UTF8_VIEW) String v) {}

    record Weekday(@ArrowColumn DayOfWeek v) {}

    @SuppressWarnings("ArrayRecordComponent") // Compared by its contents.
    record Bytes(@ArrowColumn byte[] v) {}

    record Id(@ArrowColumn UUID v) {}

    record Day(@ArrowColumn LocalDate v) {}

    record Time(@ArrowColumn LocalTime v) {}

    record Local(@ArrowColumn LocalDateTime v) {}

    record Moment(@ArrowColumn Instant v) {}

    record Micros(@ArrowColumn(unit = ArrowUnit.MICROS) Instant v) {}

    record Span(@ArrowColumn Duration v) {}

    record Months(@ArrowColumn Period v) {}

    record Numbers(@ArrowColumn List<Integer> v) {}

    record Texts(@ArrowColumn List<@Nullable String> v) {}

    record Inner(@ArrowColumn Whole v) {}

    record Counts(@ArrowColumn Map<String, Integer> v) {}

    /** Values of a type, which has a row in the table. */
    record Sample<T, V>(String type, ArrowCodec<T> codec, Function<V, T> wrap, List<V> values) {
        @Override
        public String toString() {
            return type;
        }
    }

    TypeTableContract(Peer peer) {
        super(peer);
    }

    static Stream<Sample<?, ?>> samples() {
        Instant early = Instant.parse("1700-01-02T03:04:05.000006Z");
        Instant late = Instant.parse("2200-01-01T00:00:00Z");
        return Stream.of(
                new Sample<>("`boolean`", TypeTableContract_FlagArrow.CODEC, Flag::new, List.of(true, false)),
                new Sample<>("`byte`", TypeTableContract_TinyArrow.CODEC, Tiny::new, List.of(Byte.MIN_VALUE)),
                new Sample<>("`short`", TypeTableContract_SmallArrow.CODEC, Small::new, List.of(Short.MIN_VALUE)),
                new Sample<>("`char`", TypeTableContract_LetterArrow.CODEC, Letter::new, List.of('a', '\uFFFF')),
                new Sample<>("`int`", TypeTableContract_WholeArrow.CODEC, Whole::new, List.of(Integer.MIN_VALUE)),
                new Sample<>(
                        "`long`",
                        TypeTableContract_LargeArrow.CODEC,
                        Large::new,
                        List.of(Long.MIN_VALUE, Long.MAX_VALUE)),
                new Sample<>(
                        "`long` as `UINT32`",
                        TypeTableContract_UnsignedArrow.CODEC,
                        Unsigned::new,
                        List.of(0xFFFF_FFFFL)),
                new Sample<>(
                        "`float`", TypeTableContract_SingleArrow.CODEC, Single::new, List.of(0.1f, Float.MAX_VALUE)),
                new Sample<>(
                        "`double`",
                        TypeTableContract_PreciseArrow.CODEC,
                        Precise::new,
                        List.of(0.1 + 0.2, Double.MIN_VALUE)),
                new Sample<>(
                        "`BigDecimal`, `scale = 2`",
                        TypeTableContract_AmountArrow.CODEC,
                        Amount::new,
                        List.of(new BigDecimal("1.50"), new BigDecimal("5.00"), new BigDecimal("-1234567890123.01"))),
                new Sample<>(
                        "`BigInteger`",
                        TypeTableContract_DigitsArrow.CODEC,
                        Digits::new,
                        List.of(BigInteger.valueOf(Long.MAX_VALUE))),
                new Sample<>(
                        "`String`", TypeTableContract_WordsArrow.CODEC, Words::new, List.of("", "007", "größe 😀")),
                new Sample<>(
                        "`String` as `UTF8_VIEW`",
                        TypeTableContract_ViewedArrow.CODEC,
                        Viewed::new,
                        List.of("a", "more than twelve bytes")),
                new Sample<>("An enum", TypeTableContract_WeekdayArrow.CODEC, Weekday::new, List.of(DayOfWeek.FRIDAY)),
                new Sample<>(
                        "`byte[]`",
                        TypeTableContract_BytesArrow.CODEC,
                        Bytes::new,
                        List.of(new byte[] {0, -1}, new byte[] {'\\'})),
                new Sample<>("`UUID`", TypeTableContract_IdArrow.CODEC, Id::new, List.of(new UUID(-1, 2))),
                new Sample<>(
                        "`LocalDate`",
                        TypeTableContract_DayArrow.CODEC,
                        Day::new,
                        List.of(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31))),
                new Sample<>(
                        "`LocalTime`",
                        TypeTableContract_TimeArrow.CODEC,
                        Time::new,
                        List.of(LocalTime.NOON, LocalTime.of(23, 59, 59, 999_999_000))),
                new Sample<>(
                        "`LocalDateTime`",
                        TypeTableContract_LocalArrow.CODEC,
                        Local::new,
                        List.of(LocalDateTime.ofInstant(early, ZoneOffset.UTC))),
                new Sample<>("`Instant`", TypeTableContract_MomentArrow.CODEC, Moment::new, List.of(early, late)),
                new Sample<>(
                        "`Instant`, `unit = MICROS`",
                        TypeTableContract_MicrosArrow.CODEC,
                        Micros::new,
                        List.of(early, late, Instant.parse("9999-01-01T00:00:00Z"))),
                new Sample<>(
                        "`Duration`",
                        TypeTableContract_SpanArrow.CODEC,
                        Span::new,
                        List.of(Duration.ofHours(100), Duration.ofNanos(-1000))),
                new Sample<>("`Period`", TypeTableContract_MonthsArrow.CODEC, Months::new, List.of(Period.of(0, 2, 3))),
                new Sample<>(
                        "`List<Integer>`",
                        TypeTableContract_NumbersArrow.CODEC,
                        Numbers::new,
                        List.of(List.of(1, -2), List.<Integer>of())),
                new Sample<>(
                        "`List<String>`",
                        TypeTableContract_TextsArrow.CODEC,
                        Texts::new,
                        List.of(Arrays.asList("NULL", null, "{\"a\\,"))),
                new Sample<>("A record", TypeTableContract_InnerArrow.CODEC, Inner::new, List.of(new Whole(1))),
                new Sample<>(
                        "`Map<String, Integer>`",
                        TypeTableContract_CountsArrow.CODEC,
                        Counts::new,
                        List.of(Map.of("k", 1))));
    }

    @ParameterizedTest
    @MethodSource("samples")
    <T, V> void eachTypeIsStoredAsTheDocsSay(Sample<T, V> sample) throws IOException {
        List<T> rows = sample.values().stream().map(sample.wrap()).toList();
        String documented = documented(sample.type());
        if (documented.equals("Refused")) {
            assertThatThrownBy(() -> db.ingest("t", sample.codec().exportStream(rows)))
                    .isInstanceOf(ArrowException.class);
            assertNoTable("t");
            return;
        }
        db.ingest("t", sample.codec().exportStream(rows));
        append("t", sample.codec().exportStream(rows, 1));
        assertThat("`" + columnType() + "`").isEqualToIgnoringCase(documented);
        assertThat(sample.codec().importStream(db.query("SELECT * FROM t")).toList())
                .usingRecursiveComparison()
                .isEqualTo(Collections.nCopies(2, rows).stream()
                        .flatMap(List::stream)
                        .toList());
        for (V value : sample.values()) {
            if (value instanceof Enum<?> || ScalarFields.has(value.getClass())) {
                assertThat(db.queryValue(long.class, "SELECT count(*) FROM t WHERE v = $1", value))
                        .isEqualTo(2);
                if (peer != Peer.SQLITE || !(value instanceof byte[])) {
                    assertThat(db.queryValue(long.class, "SELECT count(*) FROM t WHERE v = ANY($1)", List.of(value)))
                            .isEqualTo(2);
                }
            }
        }
    }

    private String columnType() {
        String sql = switch (peer) {
            case DUCKDB -> "SELECT column_type FROM (DESCRIBE t)";
            case SQLITE -> "SELECT type FROM pragma_table_info('t')";
            case POSTGRESQL ->
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum ="
                        + " 1";
        };
        return db.queryValue(String.class, sql)
                .replaceAll("(?i) with time zone", "tz")
                .replace(" without time zone", "");
    }

    private String documented(String type) throws IOException {
        String row = Files.readAllLines(Path.of("../../docs/databases.md")).stream()
                .dropWhile(line -> !line.equals("## Types"))
                .filter(line -> line.startsWith("| " + type + " |"))
                .findFirst()
                .orElseThrow();
        return row.split("\\|", -1)[2 + List.of(Peer.values()).indexOf(peer)].strip();
    }

    @Test
    void aCharacterIsStoredAsTheColumnThatItMeets() {
        db.ingest("t", TypeTableContract_LetterArrow.exportStream(List.of(new Letter('7'))));
        db.execute("ALTER TABLE t ADD COLUMN name TEXT");
        db.execute("INSERT INTO t VALUES ($1, $2)", '7', '7');
        db.execute("INSERT INTO t (name, v) VALUES ($1, $2)", '7', '7');

        assertThat(db.queryValue(long.class, "SELECT count(*) FROM t WHERE v = $1", '7'))
                .isEqualTo(3);
        assertThat(db.queryValue(long.class, "SELECT count(*) FROM t WHERE name = $1", '7'))
                .isEqualTo(2);
        assertThat(count("t WHERE v = 55 AND name = '7'")).isEqualTo(2);
    }

    @Test
    void decimalsAndDurationsCompareByValue() {
        db.ingest(
                "t",
                TypeTableContract_AmountArrow.exportStream(Stream.of("1.50", "9.50", "10.00", "100.00")
                        .map(BigDecimal::new)
                        .map(Amount::new)));
        db.execute("DELETE FROM t WHERE v < $1", new BigDecimal("5.00"));
        assertThat(count("t")).isEqualTo(3);
        assertThat(db.queryValue(
                        long.class,
                        "SELECT count(*) FROM t WHERE v IN ($1, $2)",
                        new BigDecimal("9.5"),
                        BigDecimal.TEN))
                .isEqualTo(2);

        List<Span> spans = Stream.of("PT9S", "PT10M", "PT2H")
                .map(Duration::parse)
                .map(Span::new)
                .toList();
        db.ingest("spans", TypeTableContract_SpanArrow.exportStream(spans));
        assertThat(TypeTableContract_SpanArrow.importStream(
                        db.query("SELECT v FROM spans WHERE v > $1 ORDER BY v", Duration.ofMinutes(5))))
                .isEqualTo(spans.subList(1, 3));
        assertThat(db.queryValue(Duration.class, "INSERT INTO spans VALUES ($1) RETURNING v", Duration.ofDays(1)))
                .isEqualTo(Duration.ofDays(1));
    }
}
